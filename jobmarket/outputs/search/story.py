"""One posting, found by what the user typed, with all that is known of it."""

from dataclasses import dataclass
from typing import Any

from duckdb import DuckDBPyConnection

from jobmarket.sql import query


@dataclass(frozen=True)
class Story:
    posting: dict[str, Any]
    events: list[dict[str, Any]]
    copies: list[dict[str, Any]]


def read_posting(published: DuckDBPyConnection, posting_key: str) -> dict[str, Any]:
    """`published` needs the table that `add_marks` makes."""
    [posting] = query(
        published,
        """
        select
            postings.*, mark, roles.label as role_label, jobs.status as job_status, about.*,
            fit, fit_reason, missing_skills, age_days, chance_open_in_7_days, is_redated, has_changed_pay,
            (
                select list(others.label order by others.label) from roles as others
                where postings.source = 'hackernews' and list_contains(postings.roles[2:], others.role)
            ) as other_role_labels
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
