"""One writer at a time. The lock is the operating system's, so it dies with its process."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import UTC, datetime
from functools import cache
from pathlib import Path

from filelock import FileLock, Timeout

from jobmarket.errors import JobmarketError
from jobmarket.files import write_whole
from jobmarket.home import Home
from jobmarket.progress import progress

PATIENCE_SECONDS = 3600


@cache
def _lock_at(path: Path) -> FileLock:
    # One object per path, so that a command can hold the lock around the run that takes it too.
    return FileLock(path, thread_local=False)


@contextmanager
def writer_lock(home: Home, purpose: str, patience_seconds: float = PATIENCE_SECONDS) -> Iterator[None]:
    home.root.mkdir(parents=True, exist_ok=True)
    lock, holder_file = _lock_at(home.lock_file), home.lock_file.with_suffix(".holder")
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
