"""One round of asking a source, in which no board's failure touches another board."""

import asyncio
import traceback
from collections.abc import Callable, Container
from pathlib import Path
from typing import Any

import httpx

from jobmarket.http.client import Client
from jobmarket.http.clock import Clock
from jobmarket.http.errors import FetchError
from jobmarket.http.limits import Limits
from jobmarket.observations import Answer, Memory, Outcome
from jobmarket.sources.base import Source, SourceSettings
from jobmarket.sources.polling import may_poll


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
) -> None:
    """Fetch the due boards, handing over each answer as it arrives. Raises only what `on_answer` raises."""
    if not may_poll(source_type.poll_caps, memory):
        return
    # To a provider that counts polls, a retry is one more.
    limits = Limits(attempts=1) if source_type.poll_caps else None
    async with Client(settings.concurrency, settings.requests_per_second, transport, limits, clock) as client:
        source = source_type(settings, client, memory)
        try:
            boards = iter([board for board in await source.due_boards() if only is None or board in only])
        except Exception as error:
            for board in source_type.watched_boards(settings):
                on_answer(board, _failed(error))
            return

        async def take_boards() -> None:
            for board in boards:
                on_answer(board, await _fetch_board(source, board))

        # A fixed number of workers, not a task per board, bounds the answers that are in memory.
        try:
            async with asyncio.TaskGroup() as workers:
                for _ in range(settings.concurrency):
                    workers.create_task(take_boards())
        except ExceptionGroup as errors:
            raise errors.exceptions[0] from None


async def source_has_news(
    source_type: type[Source[Any]],
    settings: SourceSettings,
    memory: Memory,
    transport: httpx.AsyncBaseTransport | None = None,
) -> bool:
    """Whether a sensor should start a run now. Raises FetchError if the source cannot say."""
    if not may_poll(source_type.poll_caps, memory, spare_daily_run=True):
        return False
    async with Client(settings.concurrency, settings.requests_per_second, transport) as client:
        return await source_type(settings, client, memory).has_news()


async def _fetch_board(source: Source[Any], board: str) -> Answer:
    try:
        return await source.fetch(board)
    except Exception as error:
        return _failed(error)


def _failed(error: Exception) -> Answer:
    if isinstance(error, FetchError):
        return Answer(Outcome.FAILED, detail=str(error))
    # Where it happened, not its message, which could quote the answer or a secret.
    frame = traceback.extract_tb(error.__traceback__)[-1]
    place = f"{Path(frame.filename).name}:{frame.lineno}"
    return Answer(Outcome.FAILED, detail=f"unexpected {type(error).__name__} at {place}")
