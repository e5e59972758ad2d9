"""How long and how much a fetch may take, and the pacing of the requests to one service."""

import asyncio
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass

from aiolimiter import AsyncLimiter

from jobmarket.http.errors import FetchError

# After a 429 that names no wait. It doubles with each one in a row.
FIRST_PAUSE_SECONDS = 2.0
# The longest Retry-After reported is a day.
LONGEST_WAIT_SECONDS = 2 * 24 * 3600


@dataclass(frozen=True)
class Limits:
    connect_seconds: float = 5
    silence_seconds: float = 30
    answer_seconds: float = 120
    # After decompression. The largest board reported sends 43 MB.
    answer_megabytes: int = 64
    attempts: int = 3
    redirects: int = 3
    # The longest Retry-After that is waited out, and the most that a host's waits add up to in a round.
    pause_seconds: float = 60
    total_pause_seconds: float = 300
    # So many in a row, and a host is given up for the round.
    connect_failures: int = 3
    timeouts: int = 12
    refusals: int = 8
    throttles: int = 6
    # Where each board has a host of its own, the limit is the service's and not the host's.
    is_shared_by_hosts: bool = False


class Pace:
    """What all the requests to one service share during a round: how fast they go, and whether they may."""

    def __init__(self, concurrency: int, requests_per_second: float, limits: Limits) -> None:
        self.limits = limits
        self.slots = asyncio.Semaphore(concurrency)
        self.stopped_because: str | None = None
        self._rate = AsyncLimiter(1, 1 / requests_per_second)
        self._paused_until = 0.0
        self._paused_seconds = 0.0
        self._gap = 0.0
        self._refusals = 0
        self._throttles = 0

    async def wait(self) -> None:
        while not self.stopped_because:
            await self._rate.acquire()
            pause = self._paused_until - time.monotonic()
            if pause <= 0 or self.stopped_because:
                break
            await asyncio.sleep(pause)
        self._paused_until = time.monotonic() + self._gap

    def keep_apart(self, seconds: float) -> None:
        """Obey a crawl delay, starting with the request that has just told of it."""
        self._gap = max(self._gap, seconds)
        self._paused_until = max(self._paused_until, time.monotonic() + seconds)

    def note_welcome(self) -> None:
        self._refusals = self._throttles = 0

    def note_refusal(self, detail: str) -> None:
        self._refusals += 1
        if self._refusals >= self.limits.refusals:
            self.stopped_because = f"{detail}, {self._refusals} times in a row"

    def note_throttle(self, detail: str) -> None:
        # Those that were under way when the pause began say nothing new.
        if self._throttles and time.monotonic() < self._paused_until:
            return
        self._throttles += 1
        if self._throttles >= self.limits.throttles:
            self.stopped_because = f"{detail}, {self._throttles} times in a row"
        else:
            self.pause(FIRST_PAUSE_SECONDS * 2 ** (self._throttles - 1), detail)

    def pause(self, seconds: float, detail: str) -> None:
        """Hold back every request, as a Retry-After asks."""
        if seconds > (limit := self.limits.pause_seconds):
            seconds = min(seconds, LONGEST_WAIT_SECONDS)
            self.stopped_because = (
                f"{detail}, which asks for a wait of {seconds:.0f} s (the limit is {limit:g} s)"
            )
            return
        now = time.monotonic()
        self._paused_seconds += max(0, now + seconds - max(now, self._paused_until))
        self._paused_until = max(self._paused_until, now + seconds)
        if self._paused_seconds > (limit := self.limits.total_pause_seconds):
            self.stopped_because = f"{detail}, which asks for over {limit:g} s of waits"


class Host:
    """Whether one host can be reached. One that cannot says nothing of the service's other hosts."""

    def __init__(self, name: str, pace: Pace) -> None:
        self.name = name
        self.pace = pace
        self._connect_failures = 0
        self._timeouts = 0
        self._unreachable_because: str | None = None
        self._silent_because: str | None = None

    @asynccontextmanager
    async def turn(self) -> AsyncIterator[None]:
        """Wait until a request may be sent. Raises FetchError once the host is given up."""
        async with self.pace.slots:
            self.raise_if_given_up()
            await self.pace.wait()
            self.raise_if_given_up()
            yield

    def note_answer(self) -> None:
        self._connect_failures = self._timeouts = 0

    def note_connect_failure(self, detail: str) -> None:
        self._connect_failures += 1
        if self._connect_failures >= self.pace.limits.connect_failures:
            self._unreachable_because = detail
        self.raise_if_given_up()

    def note_timeout(self) -> None:
        self._timeouts += 1
        if self._timeouts >= self.pace.limits.timeouts:
            self._silent_because = f"{self.name} timed out {self._timeouts} times in a row"
        self.raise_if_given_up()

    def forget_connect_failures(self) -> None:
        self._connect_failures, self._unreachable_because = 0, None

    def raise_if_given_up(self) -> None:
        if reason := self.pace.stopped_because or self._silent_because or self._unreachable_because:
            raise FetchError(reason)
