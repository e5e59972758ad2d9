"""For services where a description costs a request: each is asked for once, and again if its row changes."""

from collections.abc import Awaitable, Callable, Container, Sequence
from dataclasses import replace
from typing import Any, Protocol, Self, TypeVar

import msgspec

from jobmarket.http.errors import FetchError, wait_asked_in
from jobmarket.observations import Answer, Outcome, Record

# So many in a row look like a block, which more requests would prolong.
MOST_FAILED_DETAILS = 5
# A partial list may have missed live postings. Some boards' lists always are, so there is a bound.
MOST_UNLISTED = 2000

Detail = dict[str, Any]


class Listed(Protocol):
    """A posting as its board's list shows it."""

    @property
    def source_id(self) -> str: ...

    @property
    def fingerprint(self) -> str: ...


RowT = TypeVar("RowT", bound=Listed)


class DetailLog(msgspec.Struct):
    """Which postings' descriptions are stored, and which to ask for next. It is the board's cursor."""

    # By id: the fingerprint that the list's row had when its detail was stored.
    stored: dict[str, str] = {}
    # The longest ago first.
    failed: list[str] = []

    @classmethod
    def load(cls, cursor: str | None) -> Self:
        return msgspec.json.decode(cursor or "{}", type=cls)

    def dump(self) -> str:
        return msgspec.json.encode(self).decode()

    def has(self, row: Listed) -> bool:
        return self.stored.get(row.source_id) == row.fingerprint

    def waiting(self, rows: Sequence[RowT]) -> list[RowT]:
        """Those that failed go last, so that a few that always fail keep no other waiting."""
        turns = {source_id: turn for turn, source_id in enumerate(self.failed)}
        return sorted(
            (row for row in rows if not self.has(row)), key=lambda row: turns.get(row.source_id, -1)
        )

    def note(self, row: Listed, *, is_stored: bool) -> None:
        self.failed = [source_id for source_id in self.failed if source_id != row.source_id]
        if is_stored:
            self.stored[row.source_id] = row.fingerprint
        else:
            self.failed.append(row.source_id)

    def forget_missing(self, rows: Sequence[Listed], *, is_whole: bool) -> None:
        listed = {row.source_id: row for row in rows}
        missing = [source_id for source_id in self.stored if source_id not in listed]
        changed = [source_id for source_id, row in listed.items() if not self.has(row)]
        for source_id in changed + (missing if is_whole else missing[:-MOST_UNLISTED]):
            self.stored.pop(source_id, None)
        self.failed = [source_id for source_id in self.failed if source_id in listed]


async def with_details(
    answer: Answer,
    rows: Sequence[RowT],
    *,
    cursor: str | None,
    most: int,
    ask: Callable[[RowT], Awaitable[Detail]],
    record: Callable[[RowT, Detail | None], Record],
    only: Container[str] | None = None,
) -> Answer:
    """`answer` lists `rows` without bodies. Those without stored details get them, or `only` some do."""
    log = DetailLog.load(cursor)
    log.forget_missing(rows, is_whole=answer.outcome is Outcome.OK)
    waiting = log.waiting(rows)
    wanted = [row for row in waiting if only is None or row.source_id in only]
    details, wait = await _ask_each(wanted[:most], ask, log)
    fresh = {row.source_id: record(row, details.get(row.source_id)) for row in waiting}
    left = len(wanted) - len(details)
    notes = (answer.detail, f"descriptions left for the next run: {left}" if left else "", wait)
    return replace(
        answer,
        records=[fresh.get(listed.source_id, listed) for listed in answer.records],
        detail="; ".join(filter(None, notes)),
        cursor=None if log.dump() == cursor else log.dump(),
    )


async def _ask_each(
    rows: Sequence[RowT], ask: Callable[[RowT], Awaitable[Detail]], log: DetailLog
) -> tuple[dict[str, Detail], str]:
    """With the failure that asked for a long wait, if one did, which the next run must know of."""
    details: dict[str, Detail] = {}
    failures = 0
    for row in rows:
        try:
            details[row.source_id], failures = await ask(row), 0
        except FetchError as error:
            if wait_asked_in(str(error)):
                return details, str(error)
            failures += 1
        log.note(row, is_stored=not failures)
        if failures == MOST_FAILED_DETAILS:
            break
    return details, ""
