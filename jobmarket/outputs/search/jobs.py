"""Finding jobs in the published copy."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from enum import StrEnum
from typing import Any

from duckdb import DuckDBPyConnection

from jobmarket.outputs.search.keys import KEY_LENGTH, POSTING_SUFFIX
from jobmarket.outputs.search.order import best_first
from jobmarket.sql import query
from jobmarket.warehouse.watch import any_city_pattern

# "java" should not find JavaScript, but "engineer" should find engineering.
LONGEST_WHOLE_WORD = 4


class Order(StrEnum):
    BEST = "best"
    FIT = "fit"
    NEWEST = "newest"
    OLDEST = "oldest"
    PAY = "pay"
    COMPANY = "company"
    TITLE = "title"


_ORDER_BY = {
    Order.BEST: best_first("found"),
    Order.FIT: f"fit desc nulls last, {best_first('found')}",
    Order.NEWEST: "opened_at desc",
    Order.OLDEST: "opened_at",
    Order.PAY: "coalesce(annual_max, annual_min) desc nulls last, opened_at desc",
    Order.COMPANY: "lower(company), opened_at desc",
    Order.TITLE: "lower(title), opened_at desc",
}
_AGE_DAYS = "epoch((select as_of from about) - jobs.opened_at) / 86400"
_HAS_WORD = """(
    regexp_matches(
        strip_accents(concat_ws('|', title, company, location, other_locations, skills::varchar)),
        strip_accents(?)
    )
    or regexp_matches(description, ?)
)"""

Condition = tuple[str, list[object]]


@dataclass(frozen=True)
class Search:
    """One posting of a job needs every word and skill, and one value of each other list that is not empty."""

    words: Sequence[str] = ()
    is_watched_only: bool = True
    statuses: Sequence[str] = ("open",)
    roles: Sequence[str] = ()
    countries: Sequence[str] = ()
    cities: Sequence[str] = ()
    work_modes: Sequence[str] = ()
    seniorities: Sequence[str] = ()
    skills: Sequence[str] = ()
    companies: Sequence[str] = ()
    marks: Sequence[str] = ()
    min_pay: float | None = None
    max_years: float | None = None
    offers_visa: bool = False
    days: int | None = None
    order: Order = Order.BEST
    limit: int | None = None


@dataclass(frozen=True)
class Found:
    jobs: list[dict[str, Any]]
    total: int


def find_jobs(published: DuckDBPyConnection, search: Search) -> Found:
    """Each job with the facts of its best matching posting. Needs `add_marks` and `apply_watch`."""
    of_job, of_posting = list(_job_conditions(search)), list(_posting_conditions(search))
    jobs = query(
        published,
        f"""
        with wanted as (
            select
                job_key, status, opened_at, first_seen_at, posting_count, locations, mark,
                fit, matched_skills, missing_skills, fit_reason,
                cast(floor({_AGE_DAYS}) as integer) as age_days
            from jobs left join marks using (job_key)
            where {_all(of_job)}
        ),

        candidates as not materialized (
            from postings semi join wanted using (job_key, status) where is_job
        ),

        usual as (
            select job_key, arg_max(posting_key, rules.merit(posting)) as usual_posting_key
            from candidates as posting group by job_key
        ),

        matches as (
            select arg_max(posting_key, rules.merit(posting)) as posting_key
            from candidates as posting where {_all(of_posting)} group by job_key
        ),

        found as (
            select
                posting.* exclude (description, first_seen_at), wanted.opened_at, wanted.first_seen_at,
                wanted.mark, wanted.age_days, wanted.posting_count,
                wanted.fit, wanted.matched_skills, wanted.missing_skills, wanted.fit_reason,
                rules.shown_first(posting.location, wanted.locations) as locations,
                left(job_key, {KEY_LENGTH})
                    || if(posting.posting_key = usual_posting_key, '', '-' || {POSTING_SUFFIX}) as key
            from postings as posting
            semi join matches using (posting_key)
            inner join usual using (job_key)
            inner join wanted using (job_key)
        )

        select *, count(*) over () as total from found
        order by {_ORDER_BY[search.order]}, job_key
        limit ?
        """,
        *(parameter for _, parameters in (*of_job, *of_posting) for parameter in parameters),
        search.limit,
    )
    return Found(jobs, jobs[0]["total"] if jobs else 0)


def count_with_any_role(published: DuckDBPyConnection, search: Search) -> int:
    return find_jobs(published, replace(search, is_watched_only=False, limit=1)).total


def _all(conditions: list[Condition]) -> str:
    """Nothing that the user typed is in the SQL."""
    return " and ".join(sql for sql, _ in conditions) or "true"


def _job_conditions(search: Search) -> Iterator[Condition]:
    yield ("mark in ?", [list(search.marks)]) if search.marks else ("mark is distinct from 'hidden'", [])
    if search.statuses:
        yield "status in ?", [list(search.statuses)]
    if search.days is not None:
        yield f"{_AGE_DAYS} <= ?", [search.days]


def _posting_conditions(search: Search) -> Iterator[Condition]:
    for sql, is_asked in {"is_watched": search.is_watched_only, "offers_visa": search.offers_visa}.items():
        if is_asked:
            yield sql, []
    for sql, values in {
        "work_mode in ?": search.work_modes,
        "seniority in ?": search.seniorities,
        "company in ?": search.companies,
        "list_has_any(roles, ?)": search.roles,
        "list_has_all(skills, ?)": search.skills,
        "rules.is_open_to(posting, ?::varchar[])": search.countries,
    }.items():
        if values:
            yield sql, [list(values)]
    for sql, value in {
        "rules.is_in_city(posting, ?)": any_city_pattern(search.cities),
        "rules.is_within_years(posting, ?) is not false": search.max_years,
        "coalesce(annual_max, annual_min) >= ?": search.min_pay,
    }.items():
        if value is not None:
            yield sql, [value]
    for word in filter(str.strip, search.words):
        yield _HAS_WORD, [_pattern(word)] * _HAS_WORD.count("?")


def _pattern(phrase: str) -> str:
    phrase = unicodedata.normalize("NFC", phrase.strip().encode(errors="replace").decode())
    letters = r"\s+".join(map(re.escape, phrase.split()))
    # DuckDB's \b knows only ASCII, which leaves scripts without spaces free to match anywhere.
    start = r"\b" if re.match(r"\w", phrase, re.ASCII) else ""
    end = r"\b" if len(phrase) <= LONGEST_WHOLE_WORD and re.search(r"\w$", phrase, re.ASCII) else ""
    return f"(?i){start}{letters}{end}"
