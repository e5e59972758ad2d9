"""One round of fetching: several sources at once, each into the archive."""

import asyncio
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import UTC, datetime, timedelta

import httpx

from jobmarket.archive import Archive, ArchiveMemory, ArchiveWriter
from jobmarket.observations import Answer, Outcome
from jobmarket.progress import progress
from jobmarket.sources import SOURCES, UNREACHABLE, SourceSettings, fetch_source


@dataclass
class Tally:
    outcomes: Counter[Outcome] = field(default_factory=Counter)
    listed: int = 0
    new_records: int = 0
    unreachable: int = 0


def fetch_round(
    archive: Archive,
    sources: Mapping[str, SourceSettings],
    batch: str,
    transport: httpx.AsyncBaseTransport | None = None,
) -> dict[str, Tally]:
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

            await fetch_source(SOURCES[name], sources[name], memory, store, transport)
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


def _now_but_after(previous: datetime | None) -> datetime:
    """If the clock was set back, today's answer must still count as the newer one."""
    now = datetime.now(UTC)
    return max(now, previous + timedelta(seconds=1)) if previous and previous >= now else now
