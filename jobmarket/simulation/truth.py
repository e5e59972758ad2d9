"""What really happened to each posting, and what an observer should make of it."""

from dataclasses import dataclass, field
from datetime import datetime
from typing import Literal, NamedTuple

from jobmarket.simulation.companies import Company
from jobmarket.simulation.roles import Role

EditKind = Literal["title", "pay", "description"]


class Interval(NamedTuple):
    """Open from `opened` up to `closed`, in days since day 0's observation; may pass the plan's end."""

    opened: float
    closed: float


class Edit(NamedTuple):
    day: float
    kind: EditKind


class Job(NamedTuple):
    """The vacancy behind one or more postings. Its wording is drawn from `key` only when needed."""

    key: str
    number: int
    company: Company
    role: Role
    written: float
    in_two_cities: bool = False


@dataclass(slots=True)
class Posting:
    source: str
    board: str
    source_id: str
    job: Job
    posted_at: datetime
    intervals: list[Interval]
    edits: list[Edit] = field(default_factory=list)
    repost_of: str | None = None  # the source_id of the closed posting that this one repeats
    copy_of: str | None = None  # the source_id of the same job in its first city, or on its own board
    in_second_city: bool = False

    @property
    def role(self) -> str:
        return self.job.role.id

    def is_open(self, day: float) -> bool:
        return any(opened <= day < closed for opened, closed in self.intervals)

    def edits_by(self, day: float) -> list[Edit]:
        return [edit for edit in self.edits if edit.day <= day]

    def last_opened(self, day: float) -> float:
        return max(opened for opened, _ in self.intervals if opened <= day)


@dataclass
class ExpectedSpell:
    source: str
    board: str
    source_id: str
    spell_number: int
    first_seen_day: int
    last_seen_day: int
    closed_day: int | None = None  # the first sound answer that lacked the posting
