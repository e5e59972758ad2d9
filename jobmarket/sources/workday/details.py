"""Which postings' descriptions are stored, and which to ask for next. It is kept as the board's cursor."""

from collections.abc import Sequence
from typing import Self

import msgspec

from jobmarket.sources.workday.listing import CAP, Row


class DetailLog(msgspec.Struct):
    # By id: the fingerprint that the list's row had when its detail was stored.
    stored: dict[str, str] = {}
    # The longest ago first.
    failed: list[str] = []

    @classmethod
    def load(cls, cursor: str | None) -> Self:
        return msgspec.json.decode(cursor or "{}", type=cls)

    def dump(self) -> str:
        return msgspec.json.encode(self).decode()

    def has(self, row: Row) -> bool:
        return self.stored.get(row.source_id) == row.fingerprint

    def waiting(self, rows: Sequence[Row]) -> list[Row]:
        """Those that failed go last, so that a few that always fail keep no other waiting."""
        turns = {source_id: turn for turn, source_id in enumerate(self.failed)}
        return sorted(
            (row for row in rows if not self.has(row)), key=lambda row: turns.get(row.source_id, -1)
        )

    def note(self, row: Row, *, is_stored: bool) -> None:
        self.failed = [source_id for source_id in self.failed if source_id != row.source_id]
        if is_stored:
            self.stored[row.source_id] = row.fingerprint
        else:
            self.failed.append(row.source_id)

    def forget_missing(self, rows: Sequence[Row], *, is_whole: bool) -> None:
        """A partial list may have missed live postings. A capped board's always is, so there is a bound."""
        listed = {row.source_id: row for row in rows}
        missing = [source_id for source_id in self.stored if source_id not in listed]
        changed = [source_id for source_id, row in listed.items() if not self.has(row)]
        for source_id in changed + (missing if is_whole else missing[:-CAP]):
            self.stored.pop(source_id, None)
        self.failed = [source_id for source_id in self.failed if source_id in listed]
