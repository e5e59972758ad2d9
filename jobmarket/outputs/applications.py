"""The user's applications, from the archive and not the last build, so that a step counts at once."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from typing import Any

from duckdb import DuckDBPyConnection

from jobmarket.archive import Archive
from jobmarket.archive.steps import ENDINGS, Stage, Step, read_steps
from jobmarket.sql import query

SILENT_DAYS = 14


@dataclass(frozen=True)
class Application:
    # Its row of `jobs`.
    job: dict[str, Any]
    steps: list[Step]
    quiet_days: int

    @property
    def stage(self) -> Stage:
        return self.steps[-1].stage

    @property
    def has_ended(self) -> bool:
        return self.stage in ENDINGS

    @property
    def is_silent(self) -> bool:
        """After an offer, the next word is the user's."""
        return self.stage in ("applied", "interview") and self.quiet_days >= SILENT_DAYS

    @property
    def note(self) -> str:
        return next((step.note for step in reversed(self.steps) if step.note), "")


def steps_by_job(published: DuckDBPyConnection, archive: Archive) -> dict[str, list[Step]]:
    """Steps are filed by posting, so they follow it when jobs are grouped anew."""
    steps, by_job = read_steps(archive), defaultdict(list)
    job_keys = dict(
        published.execute(
            "select posting_key, job_key from postings where posting_key in (select unnest(?::varchar[]))",
            [[step.posting_key for step in steps]],
        ).fetchall()
    )
    for step in steps:
        if job_key := job_keys.get(step.posting_key):
            by_job[job_key].append(step)
    return dict(by_job)


def apply_steps(published: DuckDBPyConnection, archive: Archive) -> None:
    """Lay a table over `applications` that has the steps made since the last build too."""
    published.execute("create temporary table applications as from published.main.applications limit 0")
    for job_key, steps in steps_by_job(published, archive).items():
        published.executemany(
            "insert into applications values (?, ?, ?, ?, ?)",
            [
                (job_key, step.stage, step.happened_on, step.note or None, number)
                for number, step in enumerate(steps, start=1)
            ],
        )


def read_applications(published: DuckDBPyConnection, archive: Archive, today: date) -> list[Application]:
    """The silent ones first and the ended ones last, and within those the latest first."""
    steps = steps_by_job(published, archive)
    applications = [
        Application(job, steps[job["job_key"]], (today - steps[job["job_key"]][-1].known_on).days)
        for job in query(published, "from jobs where job_key in (select unnest(?::varchar[]))", list(steps))
    ]
    return sorted(
        applications,
        key=lambda each: (not each.is_silent, each.has_ended, each.quiet_days, each.job["job_key"]),
    )


def funnel(applications: Sequence[Application]) -> dict[str, int]:
    """How many got as far as each stage, and how many ended in each way."""

    def reaching(*stages: Stage) -> int:
        return sum(any(step.stage in stages for step in each.steps) for each in applications)

    return {
        "applied": len(applications),
        "interview": reaching("interview", "offer"),
        "offer": reaching("offer"),
        **{ending: sum(each.stage == ending for each in applications) for ending in ENDINGS},
    }


def silent(applications: Sequence[Application]) -> list[Application]:
    return [application for application in applications if application.is_silent]
