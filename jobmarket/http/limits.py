"""How long and how much a fetch may take, and the pacing of the requests to one host."""

import asyncio
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass

from aiolimiter import AsyncLimiter

from jobmarket.http.errors import FetchError


@dataclass(frozen=True)
class Limits:
    connect_seconds: float = 5
    silence_seconds: float = 30
    answer_seconds: float = 120
    # After decompression. The largest board seen sends 9 MB.
    answer_megabytes: int = 64
    attempts: int = 3
    redirects: int = 3
    # The longest Retry-After that is waited out, and the most that a host's waits add up to in a round.
    pause_seconds: float = 60
    total_pause_seconds: float = 300
    # So many in a row, and a host is given up for the round.
    connect_failures: int = 3
    timeouts: int = 12


class Host:
    """What all the requests to one host share during a round."""

    def __init__(self, name: str, concurrency: int, requests_per_second: float, limits: Limits) -> None:
        self.name = name
        self._limits = limits
        self._slots = asyncio.Semaphore(concurrency)
        self._rate = AsyncLimiter(1, 1 / requests_per_second)
        self._paused_until = 0.0
        self._paused_seconds = 0.0
        self._gap = 0.0
        self._connect_failures = 0
        self._timeouts = 0
        self._given_up_because: str | None = None

    @asynccontextmanager
    async def turn(self) -> AsyncIterator[None]:
        """Wait until a request may be sent. Raises FetchError once the host is given up."""
        async with self._slots:
            while True:
                self._raise_if_given_up()
                await self._rate.acquire()
                self._raise_if_given_up()
                pause = self._paused_until - time.monotonic()
                if pause <= 0:
                    break
                await asyncio.sleep(pause)
            self._paused_until = time.monotonic() + self._gap
            yield

    def keep_apart(self, seconds: float) -> None:
        """Obey a crawl delay, starting with the request that has just told of it."""
        self._gap = max(self._gap, seconds)
        self._paused_until = max(self._paused_until, time.monotonic() + seconds)

    def note_answer(self) -> None:
        self._connect_failures = self._timeouts = 0

    def note_connect_failure(self, detail: str) -> None:
        self._connect_failures += 1
        if self._connect_failures >= self._limits.connect_failures:
            self._give_up(detail)

    def note_timeout(self) -> None:
        self._timeouts += 1
        if self._timeouts >= self._limits.timeouts:
            self._give_up(f"{self.name} timed out {self._timeouts} times in a row")

    def pause(self, seconds: float, detail: str) -> None:
        """Hold back every request to the host, as its Retry-After asks."""
        if seconds > self._limits.pause_seconds:
            limit = self._limits.pause_seconds
            self._give_up(f"{detail}, which asks for a wait of {seconds:.0f} s (the limit is {limit:g} s)")
        now = time.monotonic()
        self._paused_seconds += max(0, now + seconds - max(now, self._paused_until))
        self._paused_until = max(self._paused_until, now + seconds)
        if self._paused_seconds > self._limits.total_pause_seconds:
            self._give_up(f"{detail}, which asks for over {self._limits.total_pause_seconds:g} s of waits")

    def _give_up(self, reason: str) -> None:
        self._given_up_because = reason
        self._raise_if_given_up()

    def _raise_if_given_up(self) -> None:
        if self._given_up_because:
            raise FetchError(self._given_up_because)
