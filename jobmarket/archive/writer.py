"""Appending one source's answers to the archive."""

import re
from datetime import UTC, datetime
from functools import cached_property
from types import TracebackType
from typing import Self

import pyarrow as pa
from xxhash import xxh3_64_intdigest

from jobmarket.archive.store import SCHEMAS, STAMP_FORMAT, Archive, Shelf
from jobmarket.observations import Answer

# These bound the memory of a fetch, and what one damaged file can cost.
SEGMENT_BYTES = 32 * 2**20
SEGMENT_SIGHTINGS = 200_000
# Stamps that change across a whole board with no edit. They make no new record.
RESTAMPED = {"greenhouse": re.compile(rb'"updated_at": ?"[^"]*"')}


class ArchiveWriter:
    """Stores each distinct record once, and always before the first fetch that lists it."""

    def __init__(self, archive: Archive, source: str) -> None:
        self._archive = archive
        self._source = source
        # Seeded by the source, so that a hash alone names a record in the whole archive.
        self._seed = xxh3_64_intdigest(source.encode())
        self._restamped = RESTAMPED.get(source)
        self._records: list[tuple[str, str, int, bytes]] = []
        self._record_bytes = 0
        self._fetches: list[tuple[object, ...]] = []
        self._sightings = 0
        self.new_record_count = 0

    def __enter__(self) -> Self:
        return self

    def __exit__(
        self, kind: type[BaseException] | None, error: BaseException | None, trace: TracebackType | None
    ) -> None:
        if kind is None:
            self.flush()

    @cached_property
    def _known(self) -> set[int]:
        return self._archive.record_hashes(self._source)

    def add(self, board: str, answer: Answer, observed_at: datetime, batch: str) -> None:
        hashes = [None if body is None else self._keep(board, id_, body) for id_, body in answer.records]
        ids = [record.source_id for record in answer.records]
        outcome, detail = answer.outcome.value, answer.detail
        self._fetches.append(
            (board, observed_at, batch, outcome, detail, answer.unreadable_count, answer.cursor, ids, hashes)
        )
        self._sightings += len(ids)
        if self._sightings >= SEGMENT_SIGHTINGS:
            self.flush()

    def _keep(self, board: str, source_id: str, body: bytes | memoryview) -> int:
        lasting = self._restamped.sub(b"", body, 1) if self._restamped else body
        record_hash = xxh3_64_intdigest(lasting, self._seed) - 2**63
        if record_hash not in self._known:
            self._known.add(record_hash)
            self._records.append((board, source_id, record_hash, bytes(body)))
            self._record_bytes += len(body)
            self.new_record_count += 1
            if self._record_bytes >= SEGMENT_BYTES:
                self._flush_records()
        return record_hash

    def _flush_records(self) -> None:
        self._write(Shelf.RECORDS, self._records)
        self._records, self._record_bytes = [], 0

    def flush(self) -> None:
        self._flush_records()
        self._write(Shelf.FETCHES, self._fetches)
        self._fetches, self._sightings = [], 0

    def _write(
        self, shelf: Shelf, rows: list[tuple[str, str, int, bytes]] | list[tuple[object, ...]]
    ) -> None:
        if rows:
            table = pa.table(list(zip(*rows, strict=True)), schema=SCHEMAS[shelf])
            self._archive.add(shelf, self._source, format(datetime.now(UTC), STAMP_FORMAT), table)
