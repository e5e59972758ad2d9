"""Bringing the raw tables up to date with the archive."""

from collections.abc import Iterable, Mapping
from dataclasses import astuple
from datetime import datetime
from functools import lru_cache
from typing import NamedTuple

import msgspec
from duckdb import DuckDBPyConnection

from jobmarket.archive import Archive, DamagedFileError, Segment, Shelf
from jobmarket.observations import Outcome
from jobmarket.progress import progress
from jobmarket.settings import Settings
from jobmarket.sources import ARCHIVED_SOURCES, SOURCES, SourceSettings
from jobmarket.sql import scalar
from jobmarket.warehouse.database import append
from jobmarket.warehouse.ledger import BoardLedger

CHANGES_PER_INSERT = 100_000


class FetchKey(NamedTuple):
    observed_at: datetime
    board: str


def load_archive(connection: DuckDBPyConnection, archive: Archive, settings: Settings) -> None:
    connection.execute("delete from raw.damaged_files")
    for source in archive.sources():
        if source in ARCHIVED_SOURCES:
            SourceLoader(connection, archive, source).load()
        else:
            progress.warning('The archive has a source "%s" that this version does not know.', source)
    _describe_boards(connection, settings.enabled_sources)


class SourceLoader:
    def __init__(self, connection: DuckDBPyConnection, archive: Archive, source: str) -> None:
        self.connection = connection
        self.source = source
        # Fetches are listed first: any that another machine adds meanwhile may lack their records here.
        self.fetch_files = archive.segments(Shelf.FETCHES, source)
        self.record_files = archive.segments(Shelf.RECORDS, source)
        self.loaded = {name for (name,) in connection.sql("select name from raw.loaded_files").fetchall()}
        self.read = lru_cache(maxsize=8)(Segment.read)

    def load(self) -> None:
        self.connection.begin()
        self._load_records()
        self._load_fetches()
        self._verify_loaded_files()
        self.connection.commit()

    def _verify_loaded_files(self) -> None:
        """Rot is best found while the warehouse, or a backup, still has what the file held."""
        for segment in (*self.record_files, *self.fetch_files):
            if segment.name in self.loaded and segment.is_local:
                try:
                    segment.verified_bytes()
                except DamagedFileError:
                    append(self.connection, "raw.damaged_files", [(segment.name,)])

    def _load_records(self) -> None:
        new_files = [segment for segment in self.record_files if segment.name not in self.loaded]
        for number, segment in enumerate(new_files, 1):
            progress.info("Loading %s: %d of %d files", self.source, number, len(new_files))
            try:
                self.connection.register("incoming", segment.read())
            except DamagedFileError:
                append(self.connection, "raw.damaged_files", [(segment.name,)])
                continue
            # A body that is not sound JSON would stop the staging model for every board.
            self.connection.execute(
                """
                insert into raw.records
                select ?, record_hash, ?, try(decode(body)) as text from incoming
                where record_hash not in (select record_hash from raw.records) and json_valid(text)
                """,
                [self.source, self._mark_loaded(segment)],
            )
            self.connection.unregister("incoming")

    def _mark_loaded(self, segment: Segment) -> int:
        load_id: int = scalar(self.connection, "select coalesce(max(load_id), 0) + 1 from raw.loaded_files")
        self.connection.execute("insert into raw.loaded_files values (?, ?)", [segment.name, load_id])
        return load_id

    def _index(self, segments: Iterable[Segment]) -> dict[FetchKey, tuple[Segment, int]]:
        """Where each fetch is. One that stands in two files counts once."""
        places = {}
        for segment in segments:
            try:
                keys = self.read(segment).select(FetchKey._fields).to_pydict().values()
            except DamagedFileError:
                append(self.connection, "raw.damaged_files", [(segment.name,)])
                continue
            for row, (observed_at, board) in enumerate(zip(*keys, strict=True)):
                places[FetchKey(observed_at.replace(tzinfo=None), board)] = (segment, row)
            if segment.name not in self.loaded:
                self._mark_loaded(segment)
        return places

    def _load_fetches(self) -> None:
        places = self._index(segment for segment in self.fetch_files if segment.name not in self.loaded)
        if not places:
            return
        followed = self.connection.execute(
            "select observed_at, board from raw.fetches where source = ? and observed_at >= ? order by 1",
            [self.source, min(places).observed_at],
        ).fetchall()
        new_keys = places.keys() - set(followed)
        newest = {board: observed_at for observed_at, board in followed}
        if any(key.observed_at < newest.get(key.board, key.observed_at) for key in new_keys):
            # An older day has arrived, and each verdict after it may change.
            places |= self._index(segment for segment in self.fetch_files if segment.name in self.loaded)
            new_keys = set(places)
            for table in ("fetches", "listing_changes", "ledgers"):
                self.connection.execute(f"delete from raw.{table} where source = ?", [self.source])
        self._follow({key: places[key] for key in sorted(new_keys)})

    def _follow(self, places: Mapping[FetchKey, tuple[Segment, int]]) -> None:
        ledgers = self._take_ledgers({key.board for key in places})
        fetches: list[tuple[object, ...]] = []
        changes: list[tuple[object, ...]] = []
        for number, ((observed_at, board), (segment, row)) in enumerate(places.items(), 1):
            progress.info("Loading %s: %d of %d fetches", self.source, number, len(places))
            (fetch,) = self.read(segment).slice(row, 1).to_pylist()
            listing = dict(zip(fetch["source_ids"], fetch["record_hashes"], strict=True))
            verdict, changed = ledgers[board].observe(
                listing, Outcome(fetch["outcome"]), observed_at, ARCHIVED_SOURCES[self.source].rules(board)
            )
            key = (self.source, board, observed_at)
            judged = (verdict.outcome.value, verdict.detail or fetch["detail"] or None, verdict.confirms_drop)
            fetches.append(
                (*key, fetch["batch"], *judged, len(listing), fetch["unreadable_count"], fetch["cursor"])
            )
            changes += [key + change for change in changed]
            if len(changes) >= CHANGES_PER_INSERT:
                append(self.connection, "raw.listing_changes", changes)
                changes = []
        append(self.connection, "raw.listing_changes", changes)
        append(self.connection, "raw.fetches", fetches)
        states = ((self.source, board, msgspec.msgpack.encode(ledger)) for board, ledger in ledgers.items())
        append(self.connection, "raw.ledgers", states)

    def _take_ledgers(self, boards: set[str]) -> dict[str, BoardLedger]:
        stored = self.connection.execute(
            "delete from raw.ledgers where source = ? and board in (select unnest(?::varchar[])) "
            "returning board, state",
            [self.source, list(boards)],
        ).fetchall()
        return {board: BoardLedger() for board in boards} | {
            board: msgspec.msgpack.decode(state, type=BoardLedger) for board, state in stored
        }


def _describe_boards(connection: DuckDBPyConnection, enabled: Mapping[str, SourceSettings]) -> None:
    rows = []
    for source, board in connection.sql("select distinct source, board from raw.fetches").fetchall():
        kind = ARCHIVED_SOURCES[source]
        # What is never fetched needs no settings, so it is never missing from them.
        is_in_settings = source not in SOURCES or (
            source in enabled and SOURCES[source].watches(enabled[source], board)
        )
        *rules, credit = astuple(kind.rules(board))
        rows.append((source, board, credit or kind.title, is_in_settings, *rules))
    connection.begin()
    connection.execute("delete from raw.boards")
    append(connection, "raw.boards", rows)
    connection.commit()
