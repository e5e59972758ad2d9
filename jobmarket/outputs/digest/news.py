"""Everything that a digest could tell, read from the published copy."""

import hashlib
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

from duckdb import DuckDBPyConnection

from jobmarket.archive import Archive
from jobmarket.archive.journal import Seen, read_followed, read_marks
from jobmarket.outputs.applications import Application, read_applications, silent
from jobmarket.outputs.published import add_marks, open_published
from jobmarket.outputs.search.order import best_first
from jobmarket.sql import query


@dataclass(frozen=True)
class Item:
    """A watched job, or a change to a marked one.

    It has an id for each of the job's postings, and is known if any of them is. A job's own key would not
    do, since it changes when postings are grouped anew.
    """

    ids: frozenset[str]
    job: dict[str, Any]
    change: str | None = None

    @property
    def is_worth_telling(self) -> bool:
        return bool(self.change) or (self.job["status"] == "open" and self.job["mark"] != "hidden")


@dataclass(frozen=True)
class News:
    items: list[Item]
    as_of: datetime | None
    is_simulated: bool

    @property
    def open_jobs(self) -> int:
        return sum(item.is_worth_telling and not item.change for item in self.items)


def read_news(database: Path, archive: Archive) -> News:
    with open_published(database) as published:
        add_marks(published, read_marks(archive))
        [about] = query(published, "from about")
        applications = read_applications(published, archive, (about["as_of"] or datetime.now(UTC)).date())
        jobs = query(
            published,
            f"""
            with wanted as (
                select jobs.*, mark from jobs left join marks using (job_key)
                where is_watched or mark in ('saved', 'applied')
            ),

            gathered as (
                select
                    job_key, list(posting_key) as posting_keys,
                    -- A new month's thread is a new board, but its posts are news.
                    arg_min(
                        (first_seen_at <= first_fetch_at and feed_kind != 'thread')
                        -- A catalog board can be found again, or searched for more.
                        or (origin = 'catalog' and least(posted_at, before) < first_seen_at - to_days(7))
                        is true,
                        first_seen_at
                    ) as came_with_board,
                    arg_min(is_imported is true, first_seen_at) as was_imported
                from postings semi join wanted using (job_key) left join boards using (source, board)
                left join (
                    select
                        source, board, observed_at as first_seen_at, is_imported,
                        lag(observed_at) over (partition by source, board order by observed_at) as before
                    from fetches
                ) using (source, board, first_seen_at)
                group by job_key
            )

            from wanted inner join gathered using (job_key)
            order by {best_first("wanted")}
            """,
        )
        ended = {application.job["job_key"] for application in applications if application.has_ended}
        live = [job for job in jobs if job["job_key"] not in ended]
        changes = [*_changes(published, live, read_followed(archive)), *_silences(live, applications)]
    watched = [Item(_ids(job), job) for job in jobs if job["is_watched"]]
    return News(changes + watched, about["as_of"], about["is_simulated"])


def _changes(
    published: DuckDBPyConnection, jobs: list[dict[str, Any]], followed: dict[str, Seen]
) -> Iterator[Item]:
    pay_changes = query(
        published,
        """
        select job_key, detail, max(happened_at) as happened_at
        from posting_events inner join postings using (posting_key) semi join marks using (job_key)
        where event = 'pay_changed' group by all order by happened_at, detail
        """,
    )
    for job in jobs:
        if job["mark"] not in ("saved", "applied"):
            continue
        seen = min(followed[key] for key in job["posting_keys"] if key in followed)
        # A held drop is dated from its first miss, which can be before the mark.
        if job["status"] == "closed" and (not seen.was_closed or job["closed_at"] > seen.as_of):
            yield Item(_ids(job, f"closed {job['closed_at']}"), job, "Closed")
        for change in pay_changes:
            if change["job_key"] == job["job_key"] and change["happened_at"] > seen.as_of:
                yield Item(_ids(job, f"pay {change['detail']}"), job, f"Pay changed: {change['detail']}")


def _silences(jobs: list[dict[str, Any]], applications: list[Application]) -> Iterator[Item]:
    """Once for each step, so a silence after an interview is news again."""
    shown = {job["job_key"]: job for job in jobs if job["mark"] != "hidden"}
    for application in silent(applications):
        if job := shown.get(application.job["job_key"]):
            step = application.steps[-1]
            since = "you applied" if step.stage == "applied" else "your interview"
            words = f"No word for {application.quiet_days} days" + (
                f" since {since}" if step.happened_on else ""
            )
            yield Item(_ids(job, f"silent {step.stage} {step.known_on}"), job, words)


def _ids(job: dict[str, Any], event: str = "") -> frozenset[str]:
    return frozenset(
        hashlib.blake2b(f"{key} {event}".encode(), digest_size=7).hexdigest() for key in job["posting_keys"]
    )
