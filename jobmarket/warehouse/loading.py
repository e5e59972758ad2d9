"""Bringing one source's raw tables up to date with the archive."""

import time
from collections.abc import Iterable, Mapping
from dataclasses import astuple
from datetime import datetime
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple, Self

import msgspec
from duckdb import DuckDBPyConnection

from jobmarket.archive import Archive, DamagedFileError, Segment, Shelf
from jobmarket.archive.scouting import Visit, read_visits
from jobmarket.observations import Outcome
from jobmarket.progress import progress
from jobmarket.settings import Settings
from jobmarket.sources import ARCHIVED_SOURCES, SOURCES
from jobmarket.sql import column, scalar
from jobmarket.warehouse.database import append, note_width
from jobmarket.warehouse.ledger import BoardLedger
from jobmarket.warehouse.mending import LARGEST_RECORD_BYTES, mend_record

CHANGES_PER_INSERT = 100_000
RUNS_TO_CHECK_ALL, FEWEST_BYTES_CHECKED = 30, 16 * 2**20


class FetchKey(NamedTuple):
    observed_at: datetime
    board: str


def sql_file(name: str) -> str:
    return (Path(__file__).parent / "sql" / f"{name}.sql").read_text()


class SourceLoader:
    """One transaction in the source's schema. With `keep=False` the load is only looked at."""

    def __init__(self, connection: DuckDBPyConnection, source: str, *, keep: bool = True) -> None:
        self.source, self.keep = source, keep
        self.rules = ARCHIVED_SOURCES[source].rules
        self.board_named = SOURCES[source].board_named if source in SOURCES else str
        self.raw = connection.cursor()
        self.damaged: set[str] = set()
        self.read = lru_cache(maxsize=8)(Segment.read)

    def __enter__(self) -> Self:
        self.raw.execute(f"use raw_{self.source}").begin()
        return self

    def __exit__(self, error_type: type[BaseException] | None, *_: object) -> None:
        with self.raw:
            if self.keep and not error_type:
                self.raw.commit()

    def load(self, archive: Archive, settings: Settings) -> None:
        # Fetches are listed first: any that another machine adds meanwhile may lack their records here.
        self.fetch_files = archive.segments(Shelf.FETCHES, self.source)
        self.record_files = archive.segments(Shelf.RECORDS, self.source)
        self.loaded = set(column(self.raw, "select name from loaded_files"))
        # After the fetches, so that none is seen without the visit that brought it.
        self.visits: dict[str, Visit] = read_visits(archive, self.source)
        self._load_records()
        self._describe_boards(settings, has_news=self._load_fetches())

    def check_for_rot(self, archive: Archive, *, in_turn: bool) -> None:
        """Of the loaded files, those that were touched or damaged, and `in_turn` those unchecked for longest.

        Rot is best found while the warehouse, or a backup, still has what the file held.
        """
        segments = {segment.name: segment for segment in (*self.record_files, *self.fetch_files)}
        known_damaged = {stem for shelf in Shelf for stem in archive.damaged(shelf, self.source)}
        sizes = {name: segment.path.stat() for name, segment in segments.items() if name in self.loaded}
        room = in_turn * max(FEWEST_BYTES_CHECKED, sum(s.st_size for s in sizes.values()) / RUNS_TO_CHECK_ALL)
        for name, checked_at in self.raw.execute(
            "select name, checked_at from loaded_files order by 2"
        ).fetchall():
            if name not in sizes:
                continue
            if room > 0 or sizes[name].st_mtime > checked_at or segments[name].path.stem in known_damaged:
                room -= sizes[name].st_size
                try:
                    segments[name].verified_bytes()
                except DamagedFileError:
                    self.damaged.add(name)
                self.raw.execute("update loaded_files set checked_at = ? where name = ?", [time.time(), name])

    def _load_records(self) -> None:
        new_files = [segment for segment in self.record_files if segment.name not in self.loaded]
        for number, segment in enumerate(new_files, 1):
            progress.info("Loading %s: %d of %d files", self.source, number, len(new_files))
            try:
                self.raw.register("incoming", segment.read())
            except DamagedFileError:
                self.damaged.add(segment.name)
                continue
            load_id = self._mark_loaded(segment)
            new = "from incoming where record_hash not in (select record_hash from records)"
            # A body that is not sound JSON would stop the staging model for every board.
            self.raw.execute(
                f"""
                insert into records
                select record_hash, {load_id}, octet_length(body), try(decode(body)) as text
                {new} and octet_length(body) <= {LARGEST_RECORD_BYTES} and json_valid(text)
                """
            )
            others = self.raw.execute(f"select record_hash, body {new}").fetchall()
            mended = ((record_hash, text) for record_hash, body in others if (text := mend_record(body)))
            append(
                self.raw, "records", ((hash_, load_id, len(text.encode()), text) for hash_, text in mended)
            )
            self.raw.unregister("incoming")
        if new_files:
            note_width(self.raw, self.source)

    def _mark_loaded(self, segment: Segment) -> int:
        insert = "insert into loaded_files values (?, nextval('raw.load_ids'), ?) returning load_id"
        return int(scalar(self.raw, insert, segment.name, time.time()))

    def _index(self, segments: Iterable[Segment]) -> dict[FetchKey, tuple[Segment, int]]:
        """Where each fetch is. One that stands in two files counts once."""
        places = {}
        for segment in segments:
            try:
                keys = self.read(segment).select(FetchKey._fields).to_pydict().values()
            except DamagedFileError:
                self.damaged.add(segment.name)
                continue
            for row, (observed_at, board) in enumerate(zip(*keys, strict=True)):
                places[FetchKey(observed_at.replace(tzinfo=None), self.board_named(board))] = (segment, row)
            if segment.name not in self.loaded:
                self._mark_loaded(segment)
        return places

    def _load_fetches(self) -> bool:
        places = self._index(segment for segment in self.fetch_files if segment.name not in self.loaded)
        if not places:
            return False
        followed = self.raw.execute(
            "select observed_at, board from fetches where observed_at >= ? order by 1",
            [min(places).observed_at],
        ).fetchall()
        new_keys = places.keys() - set(followed)
        newest = {board: observed_at for observed_at, board in followed}
        if any(key.observed_at < newest.get(key.board, key.observed_at) for key in new_keys):
            # An older day has arrived, and each verdict after it may change.
            places |= self._index(segment for segment in self.fetch_files if segment.name in self.loaded)
            new_keys = set(places)
            for table in ("fetches", "listing_changes", "departures", "ledgers"):
                self.raw.execute(f"delete from {table}")
        self._follow({key: places[key] for key in sorted(new_keys)})
        return True

    def _follow(self, places: Mapping[FetchKey, tuple[Segment, int]]) -> None:
        ledgers = self._take_ledgers({key.board for key in places})
        fetches: list[tuple[object, ...]] = []
        changes: list[tuple[object, ...]] = []
        departures: list[tuple[object, ...]] = []
        for number, ((observed_at, board), (segment, row)) in enumerate(places.items(), 1):
            progress.info("Loading %s: %d of %d fetches", self.source, number, len(places))
            (fetch,) = self.read(segment).slice(row, 1).to_pylist()
            listing = dict(zip(fetch["source_ids"], fetch["record_hashes"], strict=True))
            outcome, detail, unreadable = (
                Outcome(fetch["outcome"]),
                fetch["detail"],
                fetch["unreadable_count"],
            )
            # The first archives have such an answer as partial, which ended every closure on its board.
            if outcome is Outcome.PARTIAL and detail == f"entries without a readable id: {unreadable}":
                outcome, detail = Outcome.OK, None
            verdict = ledgers[board].observe(listing, outcome, observed_at, self.rules(board), unreadable)
            key = (board, observed_at)
            judged = (verdict.outcome.value, verdict.detail or detail or None, verdict.is_whole)
            counts = (len(listing), verdict.arrival_count, unreadable)
            fetches.append((*key, fetch["batch"], *judged, *counts, fetch["cursor"]))
            changes += [key + change for change in verdict.changes]
            departures += [key + departure for departure in verdict.departures.items()]
            if len(changes) >= CHANGES_PER_INSERT:
                append(self.raw, "listing_changes", changes)
                append(self.raw, "departures", departures)
                changes, departures = [], []
        append(self.raw, "listing_changes", changes)
        append(self.raw, "departures", departures)
        append(self.raw, "fetches", fetches)
        encode = msgspec.msgpack.encode
        append(self.raw, "ledgers", ((b, repr(self.rules(b)), encode(each)) for b, each in ledgers.items()))

    def _take_ledgers(self, boards: set[str]) -> dict[str, BoardLedger]:
        stored = self.raw.execute(
            "delete from ledgers where board in (select unnest(?::varchar[])) returning board, state",
            [list(boards)],
        ).fetchall()
        return {board: BoardLedger() for board in boards} | {
            board: msgspec.msgpack.decode(state, type=BoardLedger) for board, state in stored
        }

    def _describe_boards(self, settings: Settings, *, has_news: bool) -> None:
        rows, table = [], settings.enabled_sources.get(self.source)
        in_catalog = settings.catalog_boards(self.source) if self.visits else ()
        for board in column(self.raw, "select board from ledgers"):
            if self.source not in SOURCES:
                # What is never fetched needs no settings, so it is never missing from them.
                asked = (True, "import")
            elif table is not None and SOURCES[self.source].watches(table, board):
                asked = (True, "settings")
            elif (visit := self.visits.get(board)) and visit.was_found:
                asked = (visit.is_followed and board in in_catalog, "catalog")
            else:
                asked = (False, "settings")
            *rules, credit = astuple(self.rules(board))
            rows.append((board, credit or ARCHIVED_SOURCES[self.source].title, *asked, *rules))
        if has_news or set(rows) != set(self.raw.execute("from board_rules").fetchall()):
            self.raw.execute("delete from board_rules")
            append(self.raw, "board_rules", rows)
            self.raw.execute(sql_file("boards"))
