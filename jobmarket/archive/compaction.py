"""Merging small segments, of which a sensor can leave hundreds a day."""

from contextlib import suppress

import pyarrow as pa
import pyarrow.parquet as pq

from jobmarket.archive.store import SCHEMAS, Archive, DamagedFileError, Segment, Shelf

MERGED_AT_ONCE = 32
# Both before compression. The largest also bounds what one damaged file can cost.
SMALL_BYTES = 8 * 2**20
LARGEST_MERGE_BYTES = 32 * 2**20


def compact(archive: Archive, source: str) -> None:
    """The merged file is whole before its parts go, and readers count a row that stands twice once."""
    for shelf in (Shelf.FETCHES, Shelf.RECORDS):
        small = list(filter(_is_small, archive.segments(shelf, source)))
        if len(small) >= MERGED_AT_ONCE:
            _merge_in_turn(archive, small)


def _is_small(segment: Segment) -> bool:
    with segment.path.open("rb") as file, suppress(pa.ArrowException, OSError):
        footer = pq.read_metadata(file)
        return bool(
            sum(footer.row_group(n).total_byte_size for n in range(footer.num_row_groups)) < SMALL_BYTES
        )
    return False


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
    # A board's lists are much alike from day to day, and compress well side by side.
    merged = archive.add(first.shelf, first.source, stamp, pa.concat_tables(parts.values()).sort_by("board"))
    for segment in parts.keys() - {merged}:
        segment.path.unlink()
