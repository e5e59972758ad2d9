"""Bringing back the fetches that a wrong clock dated in the future."""

from contextlib import suppress
from datetime import UTC, datetime, timedelta

import pyarrow as pa

from jobmarket.archive.store import SCHEMAS, STAMP_FORMAT, Archive, DamagedFileError, Shelf

STEP = timedelta(seconds=1)


def redate(archive: Archive, source: str, future: datetime, before: datetime) -> int:
    """Date what is past `future` before `before`, in its order, and return how many fetches that were.

    A fetch takes the time in its file's name, if that is a possible one. Otherwise it takes the latest
    time that it can have had, so that no drop seems to have lasted longer than it did.
    """
    files = {}
    for segment in archive.segments(Shelf.FETCHES, source):
        with suppress(DamagedFileError):
            if max(segment.read(["observed_at"])["observed_at"].to_pylist()) > future:
                files[segment] = segment.read().to_pylist()
    misdated = []
    for segment, rows in files.items():
        written = datetime.strptime(segment.path.name.partition("-")[0], STAMP_FORMAT).replace(tzinfo=UTC)
        # A merged file is named after its first part.
        is_one_round = len({row["batch"] for row in rows}) == 1
        misdated += [
            (row, written if is_one_round else before) for row in rows if row["observed_at"] > future
        ]

    next_at: dict[str, datetime] = {}
    for row, written in sorted(misdated, key=lambda pair: pair[0]["observed_at"], reverse=True):
        note = f"dated again: the clock gave {row['observed_at']:%Y-%m-%d %H:%M:%S}"
        row["detail"] = "; ".join(filter(None, (row["detail"], note)))
        row["observed_at"] = next_at[row["board"]] = min(written, next_at.get(row["board"], before) - STEP)
    for segment, rows in files.items():
        table = pa.Table.from_pylist(rows, SCHEMAS[Shelf.FETCHES])
        archive.add(Shelf.FETCHES, source, format(before, STAMP_FORMAT), table)
        segment.path.unlink()
    return len(misdated)
