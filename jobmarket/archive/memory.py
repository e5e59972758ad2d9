"""What a source knows of its own past, read from the archive so that fetching needs no warehouse."""

from collections import defaultdict
from collections.abc import Mapping, Sequence, Set
from datetime import datetime
from functools import cached_property, lru_cache
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from jobmarket.archive.scouting import Finding, read_visits
from jobmarket.archive.store import SCHEMAS, Archive, DamagedFileError, Segment, Shelf
from jobmarket.observations import Outcome, PastFetch, clock_error_in


class ArchiveMemory:
    def __init__(self, archive: Archive, source: str) -> None:
        self._archive = archive
        self._source = source
        self._files: list[Segment] = []
        self._listings = lru_cache(8)(lambda file: file.read_columns(["source_ids", "record_hashes"]))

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

    def failed_visits(self) -> list[PastFetch]:
        visits = read_visits(self._archive, self._source).values()
        return [
            PastFetch(visit.visited_at, Outcome.FAILED, visit.detail)
            for visit in visits
            if visit.finding == Finding.FAILED
        ]

    def last_observed(self) -> dict[str, datetime]:
        """Each board's newest fetch, as it is archived."""
        return self._last("observed_at")

    def cursor(self, board: str) -> str | None:
        return self._cursors.get(board)

    def stored_ids(self, board: str | None = None) -> Set[str]:
        return self._stored_ids[board]

    def listed_with_cursor(self, board: str) -> Sequence[str] | None:
        file, row = divmod(self._cursor_places[board], 2**32)
        try:
            [fetch] = self._listings(self._files[file]).slice(row, 1).to_pylist()
        except (DamagedFileError, FileNotFoundError):
            return None
        return fetch["source_ids"] if self._stored_hashes.issuperset(fetch["record_hashes"]) else None

    @cached_property
    def _stored_hashes(self) -> set[int]:
        return self._archive.record_hashes(self._source)

    @cached_property
    def _table(self) -> pa.Table:
        """Oldest first. It stays in Arrow, since years of a thousand boards are too many rows for Python."""
        columns = ["board", "observed_at", "outcome", "detail", "cursor"]
        tables = [
            SCHEMAS[Shelf.FETCHES].empty_table().select(columns).append_column("place", pa.array([], "int64"))
        ]
        for segment, table in self._archive.scan_files(Shelf.FETCHES, self._source, columns):
            places = pa.array(np.arange(len(table)) + len(self._files) * 2**32)
            tables.append(table.append_column("place", pc.if_else(table["cursor"].is_valid(), places, None)))
            self._files.append(segment)
        return pa.concat_tables(tables).sort_by("observed_at")

    @cached_property
    def _cursor_places(self) -> dict[str, int]:
        """The file and the row of each board's cursor, as one number."""
        return self._last("place")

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
        columns = self._table.drop_columns(["cursor", "place"]).to_pydict().values()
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
