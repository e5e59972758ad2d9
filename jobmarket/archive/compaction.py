"""Merging small segments, of which a sensor can leave hundreds a day."""

from contextlib import suppress

import pyarrow as pa

from jobmarket.archive.store import SCHEMAS, Archive, DamagedFileError, Segment, Shelf

SMALL_BYTES = 2**20
MERGED_AT_ONCE = 32
# In memory. It also bounds what one damaged file can cost.
LARGEST_MERGE_BYTES = 32 * 2**20


def compact(archive: Archive) -> None:
    """The merged file is whole before its parts go, and readers count a row that stands twice once."""
    for source in archive.sources():
        for shelf in Shelf:
            small = [
                part for part in archive.segments(shelf, source) if part.path.stat().st_size < SMALL_BYTES
            ]
            if len(small) >= MERGED_AT_ONCE:
                _merge_in_turn(archive, small)


def _merge_in_turn(archive: Archive, segments: list[Segment]) -> None:
    parts: dict[Segment, pa.Table] = {}
    for segment in segments:
        with suppress(DamagedFileError):
            parts[segment] = segment.read().cast(SCHEMAS[segment.shelf])
        if sum(table.nbytes for table in parts.values()) >= LARGEST_MERGE_BYTES or segment == segments[-1]:
            if len(parts) > 1:
                _merge(archive, parts)
            parts = {}


def _merge(archive: Archive, parts: dict[Segment, pa.Table]) -> None:
    first = next(iter(parts))
    stamp = first.path.name.partition("-")[0]
    merged = archive.add(first.shelf, first.source, stamp, pa.concat_tables(parts.values()))
    for segment in parts.keys() - {merged}:
        segment.path.unlink()
