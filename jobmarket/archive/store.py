"""The archive's files: immutable Parquet segments, each named by its checksum."""

import json
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from enum import StrEnum
from pathlib import Path

import pyarrow as pa
import pyarrow.parquet as pq
import xxhash
from upath import UPath

from jobmarket.errors import JobmarketError
from jobmarket.files import write_whole

FORMAT = 1
# A segment's name starts with when it was written.
STAMP_FORMAT = "%Y%m%dT%H%M%SZ"


class Shelf(StrEnum):
    FETCHES = "fetches"
    RECORDS = "records"
    SCOUTING = "scouting"


SCHEMAS = {
    Shelf.FETCHES: pa.schema(
        {
            "board": pa.string(),
            "observed_at": pa.timestamp("us", "UTC"),
            "batch": pa.string(),
            "outcome": pa.string(),
            "detail": pa.string(),
            "unreadable_count": pa.int32(),
            "cursor": pa.string(),
            "source_ids": pa.list_(pa.string()),
            "record_hashes": pa.list_(pa.int64()),
        }
    ),
    Shelf.RECORDS: pa.schema(
        {"board": pa.string(), "source_id": pa.string(), "record_hash": pa.int64(), "body": pa.binary()}
    ),
    Shelf.SCOUTING: pa.schema(
        {
            "board": pa.string(),
            "visited_at": pa.timestamp("us", "UTC"),
            "batch": pa.string(),
            "number": pa.int32(),
            "finding": pa.string(),
            "detail": pa.string(),
            "posting_count": pa.int32(),
            "watched_count": pa.int32(),
            "misses": pa.int32(),
            "was_found": pa.bool_(),
            "quiet_since": pa.timestamp("us", "UTC"),
            "is_followed": pa.bool_(),
        }
    ),
}


class DamagedFileError(JobmarketError):
    pass


@dataclass(frozen=True)
class Segment:
    shelf: Shelf
    source: str
    path: UPath

    @property
    def name(self) -> str:
        return f"{self.shelf}/{self.source}/{self.path.name}"

    @property
    def damage_marker(self) -> UPath:
        """While this is there, a fetch stores again what the file held."""
        return self.path.with_suffix(".damaged")

    def verified_bytes(self) -> bytes:
        """The file, held to the checksum in its name."""
        content = self.path.read_bytes()
        if xxhash.xxh3_64_hexdigest(content) != self.path.stem.rpartition("-")[2]:
            put(self.damage_marker, b"")
            raise DamagedFileError(f"{self.name} does not match its checksum")
        self.damage_marker.unlink(missing_ok=True)
        return content

    def read(self, columns: list[str] | None = None) -> pa.Table:
        return pq.ParquetFile(pa.BufferReader(self.verified_bytes())).read(columns, use_threads=False)

    def read_columns(self, columns: list[str]) -> pa.Table:
        """Without the rest of the file, and held only to the checksums of their own pages."""
        with self.path.open("rb") as file:
            try:
                return pq.ParquetFile(file, page_checksum_verification=True).read(columns, use_threads=False)
            except (pa.ArrowException, OSError) as error:
                raise DamagedFileError(f"{self.name} cannot be read") from error


class Archive:
    def __init__(self, location: UPath | Path | str) -> None:
        self.root = UPath(location)
        self._format_file = self.root / "format.json"
        if self._format_file.exists():
            self._refuse_other_formats()

    def _refuse_other_formats(self) -> None:
        try:
            found = int(json.loads(self._format_file.read_bytes())["format"])
        except (ValueError, KeyError, TypeError):
            raise JobmarketError(
                f"{self._format_file} is damaged. Restore it from a backup; "
                f'an archive written by this version has {{"format": {FORMAT}}}.'
            ) from None
        if found > FORMAT:
            raise JobmarketError(
                f"The archive at {self.root} has format {found}, and this jobmarket reads up to {FORMAT}. "
                "Upgrade jobmarket. The archive was not touched."
            )

    def sources(self) -> list[str]:
        return sorted({path.parent.name for path in self.root.glob(f"{Shelf.FETCHES}/*/[0-9]*.parquet")})

    def segments(self, shelf: Shelf, source: str) -> list[Segment]:
        paths = (self.root / shelf / source).glob("[0-9]*.parquet")
        return [Segment(shelf, source, path) for path in sorted(paths, key=str)]

    def scan(self, shelf: Shelf, source: str, columns: list[str]) -> Iterator[pa.Table]:
        return (table for _, table in self.scan_files(shelf, source, columns))

    def record_hashes(self, source: str) -> set[int]:
        tables = self.scan(Shelf.RECORDS, source, ["record_hash"])
        return set().union(*(table["record_hash"].to_numpy().tolist() for table in tables))

    def scan_files(self, shelf: Shelf, source: str, columns: list[str]) -> Iterator[tuple[Segment, pa.Table]]:
        """Columns of every readable segment. Loading the warehouse is what names the damaged ones."""
        damaged = self.damaged(shelf, source)
        for segment in self.segments(shelf, source):
            # A sensor reads without the lock, so a segment may just have been merged away.
            with suppress(DamagedFileError, FileNotFoundError):
                if segment.path.stem not in damaged:
                    yield segment, segment.read_columns(columns)

    def damaged(self, shelf: Shelf, source: str) -> set[str]:
        """The stems of the files that failed when they were last checked."""
        return {path.stem for path in (self.root / shelf / source).glob("[0-9]*.damaged")}

    def add(self, shelf: Shelf, source: str, stamp: str, table: pa.Table) -> Segment:
        if not self._format_file.exists():
            put(self._format_file, json.dumps({"format": FORMAT}).encode())
        sink = pa.BufferOutputStream()
        pq.write_table(
            table,
            sink,
            compression="zstd",
            use_dictionary=["board"],
            write_statistics=False,
            write_page_checksum=True,
            store_schema=False,
        )
        content = memoryview(sink.getvalue())
        path = self.root / shelf / source / f"{stamp}-{xxhash.xxh3_64_hexdigest(content)}.parquet"
        put(path, content)
        return Segment(shelf, source, path)


def put(path: UPath, content: bytes | memoryview) -> None:
    if isinstance(path, Path):
        write_whole(path, content)
    else:
        # An object store shows an upload whole or not at all.
        path.write_bytes(bytes(content))
