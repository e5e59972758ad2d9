"""Who may write what. The locks are the operating system's, so they die with their process."""

import os
from collections.abc import AsyncIterator, Iterator
from contextlib import AbstractContextManager, asynccontextmanager, contextmanager
from datetime import UTC, datetime
from functools import cache
from pathlib import Path

from filelock import AsyncFileLock, FileLock, Timeout

from jobmarket.errors import JobmarketError
from jobmarket.files import write_whole
from jobmarket.home import Home
from jobmarket.progress import progress

PATIENCE_SECONDS = 3600


def writer_lock(
    home: Home, purpose: str, patience_seconds: float = PATIENCE_SECONDS
) -> AbstractContextManager[None]:
    """Of the warehouse and what is published. Fetching does not need it."""
    return _holding(home.lock_file, purpose, patience_seconds)


def command_lock(home: Home, command: str) -> AbstractContextManager[None]:
    """The commands that run the graph take turns, and take this before any other lock."""
    return _holding(command_lock_file(home), f"`jobmarket {command}`", PATIENCE_SECONDS)


def command_lock_file(home: Home) -> Path:
    return home.locks / "command.lock"


def source_lock_file(home: Home, source: str) -> Path:
    """Held to fetch the source, since two rounds at once would double the rate, and to merge its files."""
    return home.locks / f"{source}.lock"


@asynccontextmanager
async def source_turn(home: Home, source: str) -> AsyncIterator[None]:
    if is_held(path := source_lock_file(home, source)):
        progress.warning("Waiting for another run, which is fetching %s.", source)
    async with AsyncFileLock(path):
        yield


def is_held(path: Path) -> bool:
    if not path.exists():
        return False
    try:
        with FileLock(path, timeout=0):
            return False
    except Timeout:
        return True


@cache
def _lock_at(path: Path) -> FileLock:
    # One object per path, so that a command can hold the lock around the run that takes it too.
    return FileLock(path, thread_local=False)


@contextmanager
def _holding(path: Path, purpose: str, patience_seconds: float) -> Iterator[None]:
    path.parent.mkdir(parents=True, exist_ok=True)
    lock, holder_file = _lock_at(path), path.with_suffix(".holder")
    try:
        lock.acquire(blocking=False)
    except Timeout:
        holder = holder_file.read_text() if holder_file.exists() else "another run"
        progress.warning("Waiting for %s, which holds the lock.", holder)
        try:
            lock.acquire(timeout=patience_seconds)
        except Timeout:
            raise JobmarketError(f"Gave up waiting for {holder}.") from None
    try:
        if lock.lock_counter == 1:
            since = f"{datetime.now(UTC):%Y-%m-%d %H:%M} UTC"
            write_whole(holder_file, f"{purpose} (process {os.getpid()}, since {since})".encode())
        yield
    finally:
        lock.release()
