"""What a source knows of its own past, read from the archive so that fetching needs no warehouse."""

from collections import defaultdict
from collections.abc import Mapping, Sequence, Set
from datetime import datetime
from functools import cached_property
from typing import Any

import pyarrow as pa

from jobmarket.archive.store import SCHEMAS, Archive, Shelf
from jobmarket.observations import Outcome, PastFetch, clock_error_in


class ArchiveMemory:
    def __init__(self, archive: Archive, source: str) -> None:
        self._archive = archive
        self._source = source

    def fetches(self) -> Mapping[str, Sequence[PastFetch]]:
        return self._fetches

    def last_fetches(self) -> Mapping[str, PastFetch]:
        outcomes, details = self._last("outcome"), self._last("detail")
        return {
            board: PastFetch(
                at + clock_error_in(details[board]), Outcome(outcomes[board]), details[board] or ""
            )
            for board, at in self.last_observed().items()
        }

    def last_observed(self) -> dict[str, datetime]:
        """Each board's newest fetch, as it is archived."""
        return self._last("observed_at")

    def cursor(self, board: str) -> str | None:
        return self._cursors.get(board)

    def stored_ids(self, board: str | None = None) -> Set[str]:
        return self._stored_ids[board]

    @cached_property
    def _table(self) -> pa.Table:
        """Oldest first. It stays in Arrow, since years of a thousand boards are too many rows for Python."""
        columns = ["board", "observed_at", "outcome", "detail", "cursor"]
        empty = SCHEMAS[Shelf.FETCHES].empty_table().select(columns)
        tables = self._archive.scan(Shelf.FETCHES, self._source, columns)
        return pa.concat_tables([empty, *tables]).sort_by("observed_at")

    def _last(self, column: str) -> dict[str, Any]:
        """For each board, the newest value that is not null."""
        last = self._table.group_by("board", use_threads=False).aggregate([(column, "last")])
        return dict(zip(*last.select(["board", f"{column}_last"]).to_pydict().values(), strict=True))

    @cached_property
    def _cursors(self) -> dict[str, str | None]:
        return self._last("cursor")

    @cached_property
    def _fetches(self) -> dict[str, list[PastFetch]]:
        by_board: defaultdict[str, dict[datetime, PastFetch]] = defaultdict(dict)
        columns = self._table.drop_columns("cursor").to_pydict().values()
        for board, at, outcome, detail in zip(*columns, strict=True):
            by_board[board][at] = PastFetch(at + clock_error_in(detail), Outcome(outcome), detail or "")
        return {board: list(fetches.values()) for board, fetches in by_board.items()}

    @cached_property
    def _stored_ids(self) -> defaultdict[str | None, set[str]]:
        # A crash can leave records that no fetch lists. Counting those would keep them out of view for good.
        listed: set[int] = set()
        for table in self._archive.scan(Shelf.FETCHES, self._source, ["record_hashes"]):
            for chunk in table["record_hashes"].chunks:
                listed.update(chunk.flatten().unique().to_pylist())
        ids: defaultdict[str | None, set[str]] = defaultdict(set)
        for table in self._archive.scan(Shelf.RECORDS, self._source, ["board", "source_id", "record_hash"]):
            for board, source_id, record_hash in zip(*table.to_pydict().values(), strict=True):
                if record_hash in listed:
                    ids[board].add(source_id)
                    ids[None].add(source_id)
        return ids
