"""One round of asking a source, in which no board's failure touches another board."""

import asyncio
import re
import time
import traceback
from collections.abc import Awaitable, Callable, Container, Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any

import httpx
import stamina

from jobmarket.http.client import Client
from jobmarket.http.clock import Clock
from jobmarket.http.errors import NOT_ASKED, UNREACHABLE, FetchError, TransientError, may_pass
from jobmarket.http.limits import Limits
from jobmarket.observations import Answer, Memory, Outcome
from jobmarket.sources.base import Source, SourceSettings
from jobmarket.sources.polling import may_poll, waits_left

# A laptop that wakes runs its missed schedule before its network is up.
NETWORK_WAIT_SECONDS = 40
_OFF_THIS_MACHINE = re.compile(rf"{UNREACHABLE} to (?!127\.|\[::1\])")


def read_recorded(source_type: type[Source[Any]], body: bytes) -> Answer:
    """Read an answer that was saved earlier. An unusable one is a failed fetch."""
    try:
        return source_type.read(body)
    except FetchError as error:
        return _failed(error)


async def fetch_source(
    source_type: type[Source[Any]],
    settings: SourceSettings,
    memory: Memory,
    on_answer: Callable[[str, Answer], None],
    transport: httpx.AsyncBaseTransport | None = None,
    only: Container[str] | None = None,
    clock: Clock | None = None,
    *,
    is_patient: bool = True,
    then: Callable[[Client], Awaitable[None]] | None = None,
) -> None:
    """Fetch the due boards, handing over each one's final answer. Raises only what `on_answer` raises.

    A board that failed for a passing reason is asked once more after the others, and one that could not
    be reached for as long as the network may take to come up. `then` follows, within the same limits.
    """
    if not may_poll(source_type.poll_caps, memory):
        return
    settled: set[str] = set()
    failed: dict[str, Answer] = {}

    def is_wanted(board: str) -> bool:
        return board not in settled and (only is None or board in only)

    def take(board: str, answer: Answer) -> None:
        if is_patient and _is_worth_asking_again(source_type, answer):
            failed[board] = answer
        else:
            settled.add(board)
            on_answer(board, answer)

    deadline = None
    async with open_client(source_type, settings, memory, transport, clock) as client:
        with suppress(TransientError):
            async for attempt in stamina.retry_context(
                on=TransientError, attempts=10, timeout=None, wait_initial=1, wait_max=8, wait_jitter=0
            ):
                with attempt:
                    known = list(failed) or source_type.watched_boards(settings)
                    failed.clear()
                    client.forget_connect_failures()
                    await _ask(source_type(settings, client, memory), known, is_wanted, take)
                    deadline = deadline or time.monotonic() + NETWORK_WAIT_SECONDS
                    is_offline = any(_OFF_THIS_MACHINE.match(answer.detail) for answer in failed.values())
                    if failed and (attempt.num == 1 or (is_offline and time.monotonic() < deadline)):
                        raise TransientError
        for board, answer in failed.items():
            on_answer(board, answer)
        if then:
            await then(client)


def open_client(
    source_type: type[Source[Any]],
    settings: SourceSettings,
    memory: Memory,
    transport: httpx.AsyncBaseTransport | None = None,
    clock: Clock | None = None,
) -> Client:
    # To a provider that counts polls, a retry is one more.
    attempts = 1 if source_type.poll_caps else Limits.attempts
    limits = Limits(attempts=attempts, is_shared_by_hosts=source_type.limits_span_hosts)
    client = Client(settings.concurrency, settings.requests_per_second, transport, limits, clock)
    for host, seconds in waits_left(memory).items():
        client.hold(host, seconds)
    return client


async def _ask(
    source: Source[Any],
    known: list[str],
    is_wanted: Callable[[str], bool],
    take: Callable[[str, Answer], None],
) -> None:
    try:
        boards = filter(is_wanted, await source.due_boards())
    except Exception as error:
        for board in filter(is_wanted, known):
            take(board, _failed(error))
        return

    async def take_board(board: str) -> None:
        take(board, await _fetch_board(source, board))

    await in_turns(take_board, boards, source.settings.concurrency)


async def in_turns(visit: Callable[[str], Awaitable[None]], boards: Iterator[str], at_once: int) -> None:
    """A fixed number of workers, not a task per board, bounds the answers that are in memory."""

    async def take_boards() -> None:
        for board in boards:
            await visit(board)

    try:
        async with asyncio.TaskGroup() as workers:
            for _ in range(at_once):
                workers.create_task(take_boards())
    except ExceptionGroup as errors:
        raise errors.exceptions[0] from None


def _is_worth_asking_again(source_type: type[Source[Any]], answer: Answer) -> bool:
    if answer.outcome is not Outcome.FAILED:
        return False
    if source_type.poll_caps:
        return answer.detail.startswith(UNREACHABLE)
    # A service that asked for fewer requests is left alone until later in the day.
    return may_pass(answer.detail) and not answer.detail.startswith((NOT_ASKED, "HTTP 429"))


async def source_has_news(
    source_type: type[Source[Any]],
    settings: SourceSettings,
    memory: Memory,
    transport: httpx.AsyncBaseTransport | None = None,
) -> bool:
    """Whether a sensor should start a run now. Raises FetchError if the source cannot say."""
    if not may_poll(source_type.poll_caps, memory, spare_daily_run=True):
        return False
    async with open_client(source_type, settings, memory, transport) as client:
        return await source_type(settings, client, memory).has_news()


async def _fetch_board(source: Source[Any], board: str) -> Answer:
    try:
        return await source.fetch(board)
    except Exception as error:
        return _failed(error)


def _failed(error: Exception) -> Answer:
    return Answer(Outcome.FAILED, detail=failure_words(error))


def failure_words(error: Exception) -> str:
    if isinstance(error, FetchError):
        return str(error)
    # Where it happened, not its message, which could quote the answer or a secret.
    frame = traceback.extract_tb(error.__traceback__)[-1]
    place = f"{Path(frame.filename).name}:{frame.lineno}"
    return f"unexpected {type(error).__name__} at {place}"
