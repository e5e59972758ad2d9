"""One posting, found by what the user typed, with all that is known of it."""

from dataclasses import dataclass
from typing import Any

from duckdb import DuckDBPyConnection

from jobmarket.errors import UsageError
from jobmarket.outputs.words import first_few, one_line
from jobmarket.sql import column, query


@dataclass(frozen=True)
class Story:
    posting: dict[str, Any]
    events: list[dict[str, Any]]
    copies: list[dict[str, Any]]


def find_posting_key(published: DuckDBPyConnection, key: str) -> str:
    """From a posting's key, a job's key, or the start of only one job's key."""
    key = one_line(key)
    if column(published, "select 1 from postings where posting_key = ?", key):
        return key
    jobs = query(
        published,
        "select job_key, posting_key from jobs where starts_with(job_key, lower(?)) order by 1",
        key,
    )
    if not (key and jobs):
        raise UsageError(f'No job or posting has the key "{key}". `jobmarket jobs` lists the keys.')
    if len(jobs) > 1:
        keys = first_few([job["job_key"] for job in jobs])
        raise UsageError(f'"{key}" starts several keys: {keys}. Type more of it.')
    return str(jobs[0]["posting_key"])


def read_posting(published: DuckDBPyConnection, posting_key: str) -> dict[str, Any]:
    """`published` needs the table that `add_marks` makes."""
    [posting] = query(
        published,
        """
        select
            postings.*, mark, roles.label as role_label, jobs.status as job_status, about.*,
            age_days, chance_open_in_7_days, is_redated, has_changed_pay
        from postings
        cross join about
        left join jobs on postings.job_key = jobs.job_key
        left join marks on postings.job_key = marks.job_key
        left join roles on postings.role = roles.role
        left join open_postings on postings.posting_key = open_postings.posting_key
        where postings.posting_key = ?
        """,
        posting_key,
    )
    return posting


def read_story(published: DuckDBPyConnection, posting_key: str) -> Story:
    posting = read_posting(published, posting_key)
    events = query(
        published, "from posting_events where posting_key = ? order by happened_at, event desc", posting_key
    )
    copies = query(
        published,
        """
        select * exclude (description) from postings
        where job_key = ? and posting_key != ?
        order by status != 'open', first_seen_at desc, posting_key
        """,
        posting["job_key"],
        posting_key,
    )
    return Story(posting, events, copies)
