"""Adding a sheet's postings to those that earlier sheets gave."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from datetime import UTC, datetime, timedelta

import msgspec

from jobmarket.archive import Archive, ArchiveWriter, Shelf
from jobmarket.ingest.spreadsheets.postings import Posting
from jobmarket.observations import Answer, Outcome, Record
from jobmarket.sources.sheets import Sheets


def store_postings(archive: Archive, postings: Iterable[Posting]) -> Counter[str]:
    """Counts the postings as new, changed or known. A board with neither of the first two is not written."""
    stored, latest = _stored(archive)
    counts: Counter[str] = Counter()
    news: defaultdict[str, dict[str, bytes]] = defaultdict(dict)
    for posting in postings:
        body = msgspec.json.encode(posting.record, order="sorted")
        before = stored[posting.board].get(posting.source_id)
        counts["new" if before is None else "known" if before == body else "changed"] += 1
        if before != body:
            news[posting.board][posting.source_id] = body
    # If the clock was set back, this import must still count as the newer one.
    now = max(datetime.now(UTC), latest + timedelta(microseconds=1))
    with ArchiveWriter(archive, Sheets.name) as writer:
        for board, bodies in news.items():
            # Earlier rows are listed again, or this answer would push them out of view.
            records = [Record(source_id, bodies.get(source_id)) for source_id in stored[board] | bodies]
            writer.add(board, Answer(Outcome.OK, records), now, batch=now.isoformat())
    return counts


def _stored(archive: Archive) -> tuple[defaultdict[str, dict[str, bytes]], datetime]:
    """Each board's ids with their newest bodies, and the time of the last import."""
    bodies: dict[int, bytes] = {}
    for table in archive.scan(Shelf.RECORDS, Sheets.name, ["record_hash", "body"]):
        bodies.update(zip(*table.to_pydict().values(), strict=True))
    columns = ["observed_at", "board", "source_ids", "record_hashes"]
    fetches = [
        row for table in archive.scan(Shelf.FETCHES, Sheets.name, columns) for row in table.to_pylist()
    ]
    stored: defaultdict[str, dict[str, bytes]] = defaultdict(dict)
    latest = datetime.min.replace(tzinfo=UTC)
    for fetch in sorted(fetches, key=lambda fetch: fetch["observed_at"]):
        latest = fetch["observed_at"]
        for source_id, record_hash in zip(fetch["source_ids"], fetch["record_hashes"], strict=True):
            if record_hash is not None:
                stored[fetch["board"]][source_id] = bodies.get(record_hash, b"")
    return stored, latest
