"""What a source knows of its own past, read from the archive so that fetching needs no warehouse."""

from collections import defaultdict
from collections.abc import Mapping, Sequence, Set
from datetime import datetime
from functools import cached_property
from typing import Any

from jobmarket.archive.store import Archive, Shelf
from jobmarket.observations import Outcome, PastFetch, clock_error_in


class ArchiveMemory:
    def __init__(self, archive: Archive, source: str) -> None:
        self._archive = archive
        self._source = source

    def fetches(self) -> Mapping[str, Sequence[PastFetch]]:
        return self._fetches

    def last_observed(self) -> dict[str, datetime]:
        """Each board's newest fetch, as it is archived."""
        return {row["board"]: row["observed_at"] for row in self._fetch_rows}

    def cursor(self, board: str) -> str | None:
        cursors = (row["cursor"] for row in reversed(self._fetch_rows) if row["board"] == board)
        return next(filter(None, cursors), None)

    def stored_ids(self, board: str | None = None) -> Set[str]:
        return self._stored_ids[board]

    @cached_property
    def _fetch_rows(self) -> list[dict[str, Any]]:
        tables = self._archive.scan(
            Shelf.FETCHES, self._source, ["board", "observed_at", "outcome", "detail", "cursor"]
        )
        rows = {(row["observed_at"], row["board"]): row for table in tables for row in table.to_pylist()}
        return [rows[key] for key in sorted(rows)]

    @cached_property
    def _fetches(self) -> dict[str, list[PastFetch]]:
        by_board = defaultdict(list)
        for row in self._fetch_rows:
            moment = row["observed_at"] + clock_error_in(row["detail"])
            by_board[row["board"]].append(PastFetch(moment, Outcome(row["outcome"]), row["detail"] or ""))
        return dict(by_board)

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
