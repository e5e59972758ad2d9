"""Which of Hacker News's boards are due, and whether there is anything new."""

import codecs
from collections.abc import Set
from datetime import timedelta
from functools import cached_property

from pydantic import Field, HttpUrl

from jobmarket.http.client import Client
from jobmarket.http.errors import FetchError
from jobmarket.observations import Answer, BoardRules, FeedKind, Memory, Outcome
from jobmarket.sources.base import Source, SourceSettings
from jobmarket.sources.hackernews.items import live_records, read_items, read_thread
from jobmarket.sources.hackernews.postings import (
    PostingsCursor,
    fetch_jobs,
    fetch_thread,
    find_threads,
    has_new_comment,
)
from jobmarket.sources.hackernews.services import Services
from jobmarket.sources.hackernews.stories import fetch_stories
from jobmarket.sources.records import collect_records

STORIES = "stories"
JOBS = "jobs"
# Holds no records. A failed search for threads is recorded here while no thread is known.
THREAD_SEARCH = "threads"


class HackerNewsSettings(SourceSettings):
    search_url: HttpUrl | None = None
    threads: int = Field(24, ge=1, le=240)
    # Firebase takes a request per item and states no rate limit. Algolia gets a few dozen in a round.
    concurrency: int = Field(8, ge=1, le=64)
    requests_per_second: float = Field(100, gt=0)


class HackerNews(Source[HackerNewsSettings]):
    name = "hackernews"
    title = "Hacker News"
    settings_type = HackerNewsSettings
    starter_settings = (
        '[sources.hackernews]\n# How many monthly "Who is hiring?" threads to load\nthreads = 24\n'
    )
    poll_every = timedelta(minutes=5)

    def __init__(self, settings: HackerNewsSettings, client: Client, memory: Memory) -> None:
        super().__init__(settings, client, memory)
        self._services = Services(client, settings.base_url, settings.search_url)
        self._history = memory.fetches()
        self._known_threads = [int(board) for board in self._history if board.isdecimal()]
        self._current_thread: int | None = None
        self._search_error: FetchError | None = None

    @classmethod
    def rules(cls, board: str) -> BoardRules:
        if board in (STORIES, THREAD_SEARCH):
            return BoardRules(FeedKind.LOG, shares_ids=True)
        if board == JOBS:
            return BoardRules(FeedKind.WINDOW, shares_ids=True, max_age_days=30)
        return BoardRules(FeedKind.THREAD, shares_ids=True)

    @classmethod
    def watched_boards(cls, settings: HackerNewsSettings) -> list[str]:
        return [STORIES, JOBS]

    @classmethod
    def watches(cls, settings: HackerNewsSettings, board: str) -> bool:
        return True

    @classmethod
    def read(cls, body: bytes) -> Answer:
        """Read a thread as Algolia gives it, or an array of Firebase's items."""
        is_array = body.removeprefix(codecs.BOM_UTF8).lstrip().startswith(b"[")
        return collect_records(live_records(read_items(body) if is_array else read_thread(body).comments))

    async def due_boards(self) -> list[str]:
        try:
            found = await find_threads(self._services, self.settings.threads)
        except FetchError as error:
            self._search_error = error
            return [STORIES, JOBS, str(max(self._known_threads, default=THREAD_SEARCH))]

        threads = sorted({*found, *self._known_threads}, reverse=True)
        self._current_thread = max(threads, default=None)
        due = {thread for thread in found if not self._was_read(thread)}
        due.update(threads[:1])
        due.update(thread for thread in threads if self._cursor(str(thread)).needs_last_read)
        # An import leaves no cursor to say whether the previous thread was still growing.
        due.update(
            thread for thread in threads[1:2] if thread in found and not self.memory.cursor(str(thread))
        )

        searches = self._history.get(THREAD_SEARCH)
        recovered = [THREAD_SEARCH] if searches and searches[-1].outcome != Outcome.OK else []
        return [STORIES, JOBS, *recovered, *map(str, sorted(due, reverse=True))]

    async def fetch(self, board: str) -> Answer:
        if board == STORIES:
            stored_here = self.memory.stored_ids(board)
            return await fetch_stories(self._services, self.memory.cursor(board), self._stored, stored_here)
        if board == JOBS:
            return await fetch_jobs(self._services, self._cursor(board), self._stored)
        if self._search_error:
            raise FetchError(f"{self._search_error}, in the search for hiring threads")
        if board == THREAD_SEARCH:
            return Answer(Outcome.OK)
        return await fetch_thread(
            self._services,
            int(board),
            self._cursor(board),
            self.memory.stored_ids(board),
            is_current=int(board) == self._current_thread,
        )

    async def has_news(self) -> bool:
        jobs = await fetch_jobs(self._services, self._cursor(JOBS), self._stored)
        if any(job.body for job in jobs.records):
            return True
        current = max([*await find_threads(self._services, 1), *self._known_threads], default=None)
        if current is None:
            return False
        return current not in self._known_threads or await has_new_comment(
            self._services, current, self._stored
        )

    @cached_property
    def _stored(self) -> Set[str]:
        # A copy, since the memory may grow as this round's answers are stored.
        return frozenset(self.memory.stored_ids())

    def _cursor(self, board: str) -> PostingsCursor:
        return PostingsCursor.load(self.memory.cursor(board))

    def _was_read(self, thread: int) -> bool:
        return any(fetch.outcome == Outcome.OK for fetch in self._history.get(str(thread), ()))
