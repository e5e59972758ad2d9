"""One round of fetching: several sources at once, each into the archive."""

import asyncio
from collections import Counter
from collections.abc import Container, Iterable, Mapping
from dataclasses import dataclass, field
from datetime import UTC, datetime, timedelta

import httpx

from jobmarket.archive import Archive, ArchiveMemory, ArchiveWriter, Shelf
from jobmarket.observations import Answer, Outcome
from jobmarket.progress import progress
from jobmarket.sources import SOURCES, UNREACHABLE, SourceSettings, fetch_source


@dataclass
class Tally:
    outcomes: Counter[Outcome] = field(default_factory=Counter)
    listed: int = 0
    new_records: int = 0
    unreachable: int = 0

    def add(self, other: "Tally") -> None:
        self.outcomes += other.outcomes
        self.listed += other.listed
        self.new_records += other.new_records
        self.unreachable += other.unreachable


def fetch_round(
    archive: Archive,
    sources: Mapping[str, SourceSettings],
    batch: str,
    transport: httpx.AsyncBaseTransport | None = None,
    only: Mapping[str, Container[str]] | None = None,
) -> dict[str, Tally]:
    """`only` narrows the sources that it names to some of their boards."""
    tallies = {name: Tally() for name in sources}

    async def fetch_one(name: str) -> None:
        memory, tally = ArchiveMemory(archive, name), tallies[name]
        last_observed = {board: fetches[-1].observed_at for board, fetches in memory.fetches().items()}
        with ArchiveWriter(archive, name) as writer:

            def store(board: str, answer: Answer) -> None:
                writer.add(board, answer, _now_but_after(last_observed.get(board)), batch)
                tally.outcomes[answer.outcome] += 1
                tally.unreachable += answer.detail.startswith(UNREACHABLE)
                tally.listed += len(answer.records)
                progress.info("Fetching: %d boards done", sum(t.outcomes.total() for t in tallies.values()))

            await fetch_source(SOURCES[name], sources[name], memory, store, transport, (only or {}).get(name))
        tally.new_records = writer.new_record_count

    async def fetch_all() -> None:
        await asyncio.gather(*map(fetch_one, sources))

    asyncio.run(fetch_all())
    if 0 < sum(t.unreachable for t in tallies.values()) == sum(t.outcomes.total() for t in tallies.values()):
        progress.warning(
            "No source could be reached. Is the network down? No posting will be closed for it. "
            "`jobmarket demo` shows the product without a network."
        )
    return tallies


def record_lost(archive: Archive, source: str, boards: Iterable[str], batch: str, detail: str) -> Tally:
    """A failed fetch for each board that the batch lacks, so that it shows as a fault and closes nothing."""
    tables = archive.scan(Shelf.FETCHES, source, ["board", "batch"])
    stored = {row["board"] for table in tables for row in table.to_pylist() if row["batch"] == batch}
    past, tally = ArchiveMemory(archive, source).fetches(), Tally()
    with ArchiveWriter(archive, source) as writer:
        for board in boards:
            if board not in stored:
                previous = past[board][-1].observed_at if board in past else None
                writer.add(board, Answer(Outcome.FAILED, detail=detail), _now_but_after(previous), batch)
                tally.outcomes[Outcome.FAILED] += 1
    return tally


def _now_but_after(previous: datetime | None) -> datetime:
    """If the clock was set back, today's answer must still count as the newer one."""
    now = datetime.now(UTC)
    return max(now, previous + timedelta(seconds=1)) if previous and previous >= now else now
