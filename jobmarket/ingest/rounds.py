"""One round of fetching: several sources at once, each into the archive."""

import asyncio
from collections import Counter
from collections.abc import Callable, Container, Iterable, Mapping
from contextlib import AbstractAsyncContextManager, nullcontext
from dataclasses import dataclass, field, replace
from datetime import UTC, datetime, timedelta

import httpx

from jobmarket.archive import Archive, ArchiveMemory, ArchiveWriter, Shelf
from jobmarket.archive.redating import redate
from jobmarket.http.client import Client
from jobmarket.http.clock import TOLERANCE, Clock
from jobmarket.ingest.scouting.scout import Scout, Scouting
from jobmarket.observations import CLOCK_NOTE, Answer, Outcome
from jobmarket.progress import progress
from jobmarket.sources import BOARD_SOURCES, SOURCES, UNREACHABLE, SourceSettings, fetch_source
from jobmarket.sources.sheets import Sheets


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
    *,
    scouting: Scouting | None = None,
    turn: Callable[[str], AbstractAsyncContextManager[object]] = nullcontext,
) -> dict[str, Tally]:
    """`only` narrows the sources that it names to some of their boards. Each is asked in its `turn`."""
    tallies, clock, began = {name: Tally() for name in sources}, Clock(), datetime.now(UTC)
    newest: dict[str, datetime | None] = {}

    async def fetch_one(name: str) -> None:
        async with turn(name):
            with ArchiveWriter(archive, name) as writer:
                await ask(name, writer)
        tallies[name].new_records = writer.new_record_count

    async def ask(name: str, writer: ArchiveWriter) -> None:
        memory, tally = ArchiveMemory(archive, name), tallies[name]
        last_observed = memory.last_observed()
        newest[name] = max(last_observed.values(), default=None)

        def store(board: str, answer: Answer) -> None:
            if clock.error:
                note = CLOCK_NOTE.format(clock.error / timedelta(hours=1))
                answer = replace(answer, detail="; ".join(filter(None, (answer.detail, note))))
            writer.add(board, answer, _now_but_after(last_observed.get(board), clock), batch)
            tally.listed += len(answer.records)

        def store_named(board: str, answer: Answer) -> None:
            store(board, answer)
            tally.outcomes[answer.outcome] += 1
            tally.unreachable += answer.detail.startswith(UNREACHABLE)
            progress.info("Fetching: %d boards done", sum(t.outcomes.total() for t in tallies.values()))

        async def scout(client: Client) -> None:
            if scouting and name in BOARD_SOURCES:
                # The named boards' answers should not wait for minutes, and be lost to a kill.
                writer.flush()
                await Scout(scouting, archive, name, memory, client, clock, batch, store).run()

        boards = (only or {}).get(name)
        await fetch_source(
            SOURCES[name], sources[name], memory, store_named, transport, boards, clock, then=scout
        )

    async def fetch_all() -> None:
        await asyncio.gather(*map(fetch_one, sources))

    async def redate_in_turn(name: str, future: datetime) -> int:
        async with turn(name):
            return redate(archive, name, future, began - clock.error)

    asyncio.run(fetch_all())
    if clock.error:
        progress.warning(
            "%s. Set the clock.", CLOCK_NOTE.format(clock.error / timedelta(hours=1)).capitalize()
        )
    # Only on a service's word: to a clock that is set back, all of history is in the future.
    if clock.is_confirmed:
        future = clock.now() + 2 * TOLERANCE
        misdated = [name for name, moment in newest.items() if moment and moment > future]
        if count := sum(asyncio.run(redate_in_turn(name, future)) for name in [*misdated, Sheets.name]):
            progress.warning("A wrong clock had dated %d fetches in the future. They are dated again.", count)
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
    last_observed, tally = ArchiveMemory(archive, source).last_observed(), Tally()
    with ArchiveWriter(archive, source) as writer:
        for board in boards:
            if board not in stored:
                moment = _now_but_after(last_observed.get(board), Clock())
                writer.add(board, Answer(Outcome.FAILED, detail=detail), moment, batch)
                tally.outcomes[Outcome.FAILED] += 1
    return tally


def _now_but_after(previous: datetime | None, clock: Clock) -> datetime:
    """If the clock was set back, today's answer must still count as the newer one."""
    now = clock.now()
    if previous is None or previous < now or (clock.is_confirmed and previous > now + 2 * TOLERANCE):
        return now
    return previous + timedelta(seconds=1)
