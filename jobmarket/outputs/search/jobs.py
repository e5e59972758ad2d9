"""Finding jobs in the published copy."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from enum import StrEnum
from typing import Any

from duckdb import DuckDBPyConnection

from jobmarket.sql import query

# "java" should not find JavaScript, but "engineer" should find engineering.
LONGEST_WHOLE_WORD = 4


class Order(StrEnum):
    BEST = "best"
    NEWEST = "newest"
    OLDEST = "oldest"
    PAY = "pay"
    COMPANY = "company"
    TITLE = "title"


_ORDER_BY = {
    Order.BEST: "is_favourite desc, opened_at desc",
    Order.NEWEST: "opened_at desc",
    Order.OLDEST: "opened_at",
    Order.PAY: "coalesce(annual_max, annual_min) desc nulls last, opened_at desc",
    Order.COMPANY: "lower(company), opened_at desc",
    Order.TITLE: "lower(title), opened_at desc",
}
_AGE_DAYS = "epoch((select as_of from about) - opened_at) / 86400"
_IN_COUNTRIES = """job_key in (
    select job_key from postings
    where (status = 'open' or jobs.status != 'open')
        and (is_worldwide or list_has_any(list_concat(countries, remote_countries), ?))
)"""
_HAS_WORD = """bool_or(
    regexp_matches(
        strip_accents(concat_ws('|', title, company, location, other_locations, skills::varchar)),
        strip_accents(?)
    )
    or regexp_matches(description, ?)
)"""


@dataclass(frozen=True)
class Search:
    """A job needs every word and skill, and one value of each other list that is not empty."""

    words: Sequence[str] = ()
    is_watched_only: bool = True
    statuses: Sequence[str] = ("open",)
    roles: Sequence[str] = ()
    countries: Sequence[str] = ()
    work_modes: Sequence[str] = ()
    seniorities: Sequence[str] = ()
    skills: Sequence[str] = ()
    companies: Sequence[str] = ()
    marks: Sequence[str] = ()
    min_pay: float | None = None
    days: int | None = None
    order: Order = Order.BEST
    limit: int | None = None


@dataclass(frozen=True)
class Found:
    jobs: list[dict[str, Any]]
    total: int


def find_jobs(published: DuckDBPyConnection, search: Search) -> Found:
    """`published` needs the table that `add_marks` makes."""
    conditions = list(_conditions(search))
    jobs = query(
        published,
        f"""
        select
            jobs.*, mark, count(*) over () as total,
            cast(floor({_AGE_DAYS}) as integer) as age_days
        from jobs left join marks using (job_key)
        where {" and ".join(sql for sql, _ in conditions)}
        order by {_ORDER_BY[search.order]}, job_key
        limit ?
        """,
        *(parameter for _, parameters in conditions for parameter in parameters),
        search.limit,
    )
    return Found(jobs, jobs[0]["total"] if jobs else 0)


def count_with_any_role(published: DuckDBPyConnection, search: Search) -> int:
    return find_jobs(published, replace(search, is_watched_only=False, limit=1)).total


def _conditions(search: Search) -> Iterator[tuple[str, list[object]]]:
    """Pieces of SQL, each with its parameters. Nothing that the user typed is in the SQL."""
    if not search.marks:
        yield "mark is distinct from 'hidden'", []
    if search.is_watched_only:
        yield "is_watched", []
    for sql, values in {
        "mark in ?": search.marks,
        "status in ?": search.statuses,
        "work_mode in ?": search.work_modes,
        "seniority in ?": search.seniorities,
        "company in ?": search.companies,
        "list_has_any(roles, ?)": search.roles,
        "list_has_all(skills, ?)": search.skills,
        _IN_COUNTRIES: search.countries,
    }.items():
        if values:
            yield sql, [list(values)]
    if search.min_pay is not None:
        yield "coalesce(annual_max, annual_min) >= ?", [search.min_pay]
    if search.days is not None:
        yield f"{_AGE_DAYS} <= ?", [search.days]
    if patterns := [_pattern(word) for word in search.words if word.strip()]:
        # Narrowed first, since descriptions are most of the file.
        among = "job_key in (select job_key from jobs where is_watched)" if search.is_watched_only else "true"
        has_words = " and ".join([_HAS_WORD] * len(patterns))
        yield (
            f"job_key in (select job_key from postings where {among} group by job_key having {has_words})",
            [pattern for pattern in patterns for _ in range(_HAS_WORD.count("?"))],
        )


def _pattern(phrase: str) -> str:
    phrase = unicodedata.normalize("NFC", phrase.strip().encode(errors="replace").decode())
    letters = r"\s+".join(map(re.escape, phrase.split()))
    # DuckDB's \b knows only ASCII, which leaves scripts without spaces free to match anywhere.
    start = r"\b" if re.match(r"\w", phrase, re.ASCII) else ""
    end = r"\b" if len(phrase) <= LONGEST_WHOLE_WORD and re.search(r"\w$", phrase, re.ASCII) else ""
    return f"(?i){start}{letters}{end}"
