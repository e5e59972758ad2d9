"""What every command shares: the `--home` option, the console, and progress."""

import logging
import time
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import UTC, datetime
from pathlib import Path
from typing import Annotated
from zoneinfo import ZoneInfo

import typer
from rich.console import Console
from rich.status import Status

from jobmarket.home import Home
from jobmarket.progress import progress

HomeOption = Annotated[
    Path | None,
    typer.Option(
        "--home", help="The folder for settings and data. Else JOBMARKET_HOME, else your data folder."
    ),
]

# No markup, since much of what is printed is strangers' text.
console = Console(markup=False, emoji=False, highlight=False, soft_wrap=True)
errors = Console(markup=False, emoji=False, highlight=False, soft_wrap=True, stderr=True)

SECONDS_BETWEEN_LOG_LINES = 10


class _ProgressHandler(logging.Handler):
    """A spinner on a terminal, and a line now and then in a log."""

    def __init__(self, status: Status) -> None:
        super().__init__()
        self._status = status
        self._printed_at = time.monotonic()

    def emit(self, record: logging.LogRecord) -> None:
        if record.levelno >= logging.WARNING:
            errors.print(record.getMessage(), style="yellow")
        elif errors.is_terminal:
            self._status.update(record.getMessage())
        elif time.monotonic() - self._printed_at > SECONDS_BETWEEN_LOG_LINES:
            errors.print(record.getMessage())
            self._printed_at = time.monotonic()


@contextmanager
def showing_progress() -> Iterator[None]:
    with errors.status("Starting") as status:
        handler = _ProgressHandler(status)
        progress.addHandler(handler)
        progress.propagate = False
        try:
            yield
        finally:
            progress.removeHandler(handler)


def say_if_simulated(home: Home) -> None:
    if home.simulation_plan.exists():
        errors.print("Simulated data: none of these companies or postings is real.", style="magenta")


def local_time(moment: datetime | None, timezone: str, pattern: str = "%Y-%m-%d %H:%M") -> str:
    return moment.replace(tzinfo=UTC).astimezone(ZoneInfo(timezone)).strftime(pattern) if moment else ""
