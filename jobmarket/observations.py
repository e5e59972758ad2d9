"""The words that sources, the archive and the warehouse share."""

import re
from collections.abc import Mapping, Sequence, Set
from dataclasses import dataclass
from datetime import datetime, timedelta
from enum import StrEnum
from typing import NamedTuple, Protocol


class Outcome(StrEnum):
    OK = "ok"
    FAILED = "failed"
    PARTIAL = "partial"
    # Never archived: it depends on the fetches before it, and an import can add those later.
    HELD = "held"


class FeedKind(StrEnum):
    """What it means when a posting is missing from a trusted answer."""

    COMPLETE = "complete"  # it closed
    WINDOW = "window"  # nothing: newer postings may have pushed it out
    THREAD = "thread"  # it was deleted, and the source has confirmed that
    LOG = "log"  # nothing: the records are not postings


@dataclass(frozen=True)
class BoardRules:
    """How the warehouse is to read one board's answers."""

    kind: FeedKind
    # The employer's name, for services whose answers leave it out.
    company: str | None = None
    # An id names the same posting on every board of the source.
    shares_ids: bool = False
    # An empty answer is a fault, however few postings came before it.
    never_empty: bool = False
    # The window is strictly the newest postings, so one that leaves while older ones stay has closed.
    ordered_window: bool = False
    # The board keeps showing old postings, so being listed proves nothing past this age.
    max_age_days: int | None = None
    # Whom to credit in place of the source's title, where each board is another site's.
    credit: str | None = None


class Record(NamedTuple):
    source_id: str
    # One JSON object. None says that it is still listed and was not read again.
    body: bytes | memoryview | None


@dataclass(frozen=True)
class Answer:
    """What one board said when it was asked once."""

    outcome: Outcome
    records: Sequence[Record] = ()
    detail: str = ""
    # Entries that had no readable id.
    unreadable_count: int = 0
    # Whatever the source needs to go on from here. It is stored with the records or not at all.
    cursor: str | None = None


CLOCK_NOTE = "this machine's clock is {:+.2f} hours off, so the service's time was taken"


def clock_error_in(detail: str | None) -> timedelta:
    found = re.search(r"this machine's clock is ([+-][\d.]+) hours off", detail or "")
    return timedelta(hours=float(found[1]) if found else 0)


@dataclass(frozen=True)
class PastFetch:
    observed_at: datetime
    outcome: Outcome
    detail: str = ""


class Memory(Protocol):
    """What a source may know of its own earlier fetches."""

    def fetches(self) -> Mapping[str, Sequence[PastFetch]]:
        """Each board's fetches, oldest first, timed by this machine's clock so that they compare with it."""

    def last_fetches(self) -> Mapping[str, PastFetch]:
        """Only the newest of each board, which costs far less."""

    def failed_visits(self) -> Sequence[PastFetch]:
        """Of the catalog's boards, most of which are never archived."""

    def cursor(self, board: str) -> str | None:
        """The newest cursor that was stored for the board."""

    def listed_with_cursor(self, board: str) -> Sequence[str] | None:
        """The ids of the fetch that stored that cursor. None if any of their records is lost."""

    def stored_ids(self, board: str | None = None) -> Set[str]:
        """Ids with a stored body: those first stored from this board, or from any."""
