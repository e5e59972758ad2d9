"""One run's visits to the catalog: the boards that are followed, then others until the time is up."""

import asyncio
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import takewhile

from jobmarket.archive import Archive
from jobmarket.archive.scouting import Finding, Visit, add_visits, merge_visits, read_visits
from jobmarket.http.client import Client
from jobmarket.http.clock import Clock
from jobmarket.http.errors import UNREACHABLE
from jobmarket.ingest.scouting.focus import WatchFocus
from jobmarket.ingest.scouting.schedule import boards_to_scout, next_visit
from jobmarket.observations import Answer, Memory, Outcome
from jobmarket.progress import progress
from jobmarket.settings import Settings
from jobmarket.settings.catalog import FIRST_RUN_MINUTES, Catalog
from jobmarket.sources import BOARD_SOURCES
from jobmarket.sources.asking import NETWORK_WAIT_SECONDS, failure_words, in_turns
from jobmarket.sources.catalog.focus import Scouted

# A killed run loses no more than this.
SECONDS_BETWEEN_SAVES = 5
SECONDS_BETWEEN_CONNECTS = 4
# A slow service can have more followed boards than fit into a morning. They then take turns.
MOST_FOLLOWING_SECONDS = 20 * 60
# So many in a row are the service's fault, and asking on would only mark sound boards as failed.
MOST_FAILURES = 20


@dataclass
class Scouting:
    """What the sources' scouts share."""

    settings: Settings
    catalog: Catalog
    seconds: float
    focus: WatchFocus
    # By source: the boards that were `followed`, `scouted` and `found`.
    counts: dict[str, Counter[str]] = field(default_factory=dict)
    # On the event loop's clock.
    ends_at: float = 0

    @classmethod
    def of(cls, settings: Settings, *, is_first_run: bool = False) -> "Scouting | None":
        if settings.catalog is None:
            return None
        minutes = (
            min(settings.catalog.minutes, FIRST_RUN_MINUTES) if is_first_run else settings.catalog.minutes
        )
        return cls(settings, settings.catalog, 60 * minutes, WatchFocus(settings))

    def show_progress(self) -> None:
        counts = sum(self.counts.values(), Counter[str]())
        done = f"{counts['followed']:,} followed boards fetched, {counts['scouted']:,} scouted"
        minutes, seconds = divmod(round(self.ends_at - asyncio.get_running_loop().time()), 60)
        left = f"; {minutes}:{seconds:02} of scouting left" if minutes >= 0 else ""
        progress.info("Catalog: %s, %d found%s", done, counts["found"], left)


@dataclass
class Scout:
    """Of one source."""

    scouting: Scouting
    archive: Archive
    source: str
    memory: Memory
    client: Client
    clock: Clock
    batch: str
    store: Callable[[str, Answer], None]

    def __post_init__(self) -> None:
        self._table = self.scouting.settings.enabled_sources[self.source]
        self._entries = self.scouting.catalog.boards(self.source, self._table)
        self._visits = read_visits(self.archive, self.source)
        self._counts = self.scouting.counts[self.source] = Counter()
        self._now = asyncio.get_running_loop().time
        self._began_at = self._saved_at = self._now()
        self._unsaved: list[Visit] = []
        self._failures = 0

    async def run(self) -> None:
        by_age = sorted(self._visits.values(), key=lambda last: last.visited_at)
        followed = [last.board for last in by_age if last.is_followed and last.board in self._entries]
        following_ends_at = self._now() + MOST_FOLLOWING_SECONDS
        others = boards_to_scout(self._entries, self._visits, self.clock.now())
        try:
            await self._visit_each(takewhile(lambda _: self._now() < following_ends_at, followed))
            ends_at, self._failures = self._now() + self.scouting.seconds, 0
            self.scouting.ends_at = max(self.scouting.ends_at, ends_at)
            with suppress(TimeoutError):
                async with asyncio.timeout_at(ends_at):
                    await self._visit_each(self._while_it_lasts(others, ends_at))
        finally:
            self._save()
        merge_visits(self.archive, self.source)

    def _while_it_lasts(self, boards: Iterable[str], ends_at: float) -> Iterator[str]:
        return takewhile(lambda _: self._failures < MOST_FAILURES and self._now() < ends_at, boards)

    async def _visit_each(self, boards: Iterator[str]) -> None:
        await in_turns(self._visit, boards, self._table.concurrency)

    async def _visit(self, board: str) -> None:
        last = self._visits.get(board) or Visit(board, self.clock.now())
        result = await self._ask(last)
        while isinstance(result, str) and self._may_be_waking(result):
            await asyncio.sleep(SECONDS_BETWEEN_CONNECTS)
            self.client.forget_connect_failures()
            result = await self._ask(last)
        visit = next_visit(last, result, self.clock.now(), self.batch)
        self._unsaved.append(visit)
        if last.is_followed or visit.is_followed:
            answer = Answer(Outcome.FAILED, detail=result) if isinstance(result, str) else result.answer
            assert answer is not None
            self.store(board, answer)

        # A board that has failed before says nothing about its service.
        self._failures = self._failures + (visit.misses == 1) if visit.finding == Finding.FAILED else 0
        self._counts["followed" if last.is_followed else "scouted"] += 1
        self._counts["found"] += visit.is_followed and not last.is_followed
        self.scouting.show_progress()
        if self._now() - self._saved_at >= SECONDS_BETWEEN_SAVES:
            self._save()

    async def _ask(self, last: Visit) -> Scouted | str:
        kind, entry = BOARD_SOURCES[self.source], self._entries[last.board]
        try:
            source = kind(kind.naming_only(self._table, entry.setting, entry.text), self.client, self.memory)
            return await source.scout(last.board, self.scouting.focus, is_followed=last.is_followed)
        except Exception as error:
            return failure_words(error)

    def _may_be_waking(self, failure: str) -> bool:
        """A laptop runs its missed schedule before its network is up."""
        is_offline = failure.startswith(UNREACHABLE) and not (self.clock.is_confirmed or self._table.base_url)
        return is_offline and self._now() - self._began_at < NETWORK_WAIT_SECONDS

    def _save(self) -> None:
        add_visits(self.archive, self.source, self._unsaved)
        self._unsaved, self._saved_at = [], self._now()
