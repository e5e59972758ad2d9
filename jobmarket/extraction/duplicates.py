"""Sorting the postings that share a company and a title into jobs."""

from collections.abc import Iterable, Iterator, Set
from dataclasses import dataclass, field
from typing import NamedTuple

# Of the shorter text's sentences. A company's boilerplate alone is often half of a posting.
SAME_SOURCE_OVERLAP = 0.8
# Other boards cut and pad what they copy.
OTHER_SOURCE_OVERLAP = 0.6
# A posting is set against this many of the newest jobs, so the work grows linearly.
JOBS_COMPARED = 50


class Candidate(NamedTuple):
    posting_key: str
    source: str
    department: str | None
    sentences: Set[int]
    company_key: str = ""


@dataclass
class _Job:
    founder: str
    company_key: str
    # Each source's newest posting that has a text, and its name for the team.
    newest: dict[str, Candidate] = field(default_factory=dict)
    departments: dict[str, str] = field(default_factory=dict)

    def add(self, posting: Candidate) -> None:
        if posting.sentences:
            self.newest[posting.source] = posting
        if posting.department:
            self.departments[posting.source] = posting.department

    def likeness(self, posting: Candidate) -> float:
        """Zero for another job."""
        if (
            posting.department
            and self.departments.get(posting.source, posting.department) != posting.department
        ):
            return 0
        if not (posting.sentences and self.newest):
            # Company and title are all there is to go by, so a name that is only alike will not do.
            return OTHER_SOURCE_OVERLAP if posting.company_key == self.company_key else 0
        # A source's own posting decides, or a loose copy could bridge two jobs.
        if own := self.newest.get(posting.source):
            overlap, needed = _overlap(posting, own), SAME_SOURCE_OVERLAP
        else:
            overlap, needed = (
                max(_overlap(posting, other) for other in self.newest.values()),
                OTHER_SOURCE_OVERLAP,
            )
        return overlap if overlap >= needed else 0


def _overlap(one: Candidate, other: Candidate) -> float:
    return len(one.sentences & other.sentences) / min(len(one.sentences), len(other.sentences))


def find_founders(postings: Iterable[Candidate]) -> Iterator[str]:
    """The key of each posting's job's first posting. Given oldest first, a newcomer moves no one."""
    jobs: list[_Job] = []
    for posting in postings:
        scores = [(job.likeness(posting), job) for job in jobs[-JOBS_COMPARED:]]
        likeness, job = max(scores, key=lambda score: score[0], default=(0, None))
        if not (likeness and job):
            jobs.append(job := _Job(posting.posting_key, posting.company_key))
        job.add(posting)
        yield job.founder
