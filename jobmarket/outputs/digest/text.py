"""The digest's words."""

from collections.abc import Sequence
from dataclasses import dataclass

from jobmarket.outputs.digest.news import Item
from jobmarket.outputs.words import counted, job_name, job_place, one_line, stated_pay, web_address

MOST_LISTED = 15
MOST_OLDER_LISTED = 5
LONGEST_ADDRESS = 500


@dataclass(frozen=True)
class Digest:
    changes: Sequence[Item]
    new: Sequence[Item]
    # Not told before, but not new either: a first run, a wider watch or a new board brought them.
    older: Sequence[Item]
    open_jobs: int
    is_first: bool
    is_simulated: bool

    @property
    def is_empty(self) -> bool:
        return not (self.changes or self.new or self.older or (self.is_first and self.open_jobs))

    @property
    def title(self) -> str:
        parts = []
        if self.is_first:
            parts.append(f"watching {counted(self.open_jobs, 'open job')}")
        if self.new:
            parts.append(counted(len(self.new), "new job"))
        if self.older and not self.is_first:
            parts.append(f"{counted(len(self.older), 'job')} added to your watch")
        if self.changes:
            parts.append(f"{counted(len(self.changes), 'change')} to your list")
        return f"jobmarket{' (simulated data)' if self.is_simulated else ''}: {', '.join(parts)}"

    def body(self, most: int) -> str:
        """With at most this many entries under each heading."""
        older = "To start with:" if self.is_first else "From a new board or a wider watch:"
        parts = [
            *_section("Your list:", self.changes, most, "jobmarket jobs --marked saved,applied"),
            *_section("New:", self.new, most, "jobmarket jobs"),
            *_section(older, self.older, min(most, MOST_OLDER_LISTED), "jobmarket jobs"),
        ]
        if self.is_first:
            parts.insert(0, f"Your watch has {counted(self.open_jobs, 'open job')}. From now on, only news.")
        return "\n\n".join(parts)


def _section(heading: str, items: Sequence[Item], most: int, command: str) -> list[str]:
    if not items:
        return []
    rest = [f"... and {len(items) - most:,} more. See: {command}"] if len(items) > most else []
    return [heading, *map(_entry, items[:most]), *rest]


def _entry(item: Item) -> str:
    job = item.job
    name = job_name(job)
    facts = [one_line(item.change, 150)] if item.change else [one_line(job_place(job), 60), stated_pay(job)]
    address = web_address(job["url"])
    lines = (
        f"{name} ({job['mark']})" if job["mark"] else name,
        "" if item.change or job["fit"] is None else f"Fit {job['fit']}: {one_line(job['fit_reason'])}",
        " · ".join(filter(None, (*facts, f"via {job['source_title']}", f"key {job['job_key'][:8]}"))),
        address if len(address) <= LONGEST_ADDRESS else "",
    )
    return "\n".join(filter(None, lines))
