"""What the user did and was told. It lives in the archive because no fetch can bring it back."""

import json
from collections.abc import Iterator
from datetime import UTC, datetime
from typing import Any, Literal, NamedTuple
from uuid import uuid4

from jobmarket.archive.store import Archive, put
from jobmarket.progress import progress

Mark = Literal["saved", "applied", "hidden"]


class Journal:
    """An append-only list of JSON objects, a file to each."""

    def __init__(self, archive: Archive, name: str) -> None:
        self._folder = archive.root / name

    def append(self, entry: dict[str, Any]) -> None:
        # Numbered, not dated, so that a clock set back cannot reorder them.
        last = max((int(path.name[:8]) for path in self._folder.glob("[0-9]*.json")), default=0)
        put(self._folder / f"{last + 1:08}-{uuid4().hex[:8]}.json", json.dumps(entry).encode())

    def __iter__(self) -> Iterator[dict[str, Any]]:
        for path in sorted(self._folder.glob("[0-9]*.json"), key=str):
            try:
                yield json.loads(path.read_bytes())
            except ValueError:
                progress.warning("%s is damaged, and left out.", path)


class Seen(NamedTuple):
    """How a job stood when it was marked. The time is the data's, so that what came later is news."""

    as_of: datetime
    was_closed: bool = False


def set_mark(
    archive: Archive, posting_key: str, mark: Mark | None, seen: Seen | None = None, **more: object
) -> None:
    as_of, was_closed = seen or Seen(datetime.now(UTC).replace(tzinfo=None))
    Journal(archive, "marks").append(
        {
            "posting_key": posting_key,
            "mark": mark,
            "as_of": as_of.isoformat(),
            "was_closed": was_closed,
            **more,
        }
    )


def read_marks(archive: Archive) -> dict[str, Mark | None]:
    """By posting, oldest first. A job's mark is the newest of its postings'; None takes one away."""
    marks: dict[str, Mark | None] = {}
    for entry in Journal(archive, "marks"):
        marks.pop(entry["posting_key"], None)
        marks[entry["posting_key"]] = entry["mark"]
    return marks


def read_followed(archive: Archive) -> dict[str, Seen]:
    """The saved and applied postings. Going from one of those marks to the other keeps the first time."""
    followed: dict[str, Seen] = {}
    for entry in Journal(archive, "marks"):
        if entry["mark"] in ("saved", "applied"):
            seen = Seen(datetime.fromisoformat(entry["as_of"]), entry["was_closed"])
            followed.setdefault(entry["posting_key"], seen)
        else:
            followed.pop(entry["posting_key"], None)
    return followed
