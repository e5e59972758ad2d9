"""How a source shows a catalog board's postings to the watch, and leaves out the texts of other roles."""

from collections.abc import Iterable, Iterator, Mapping, Sequence, Set
from typing import Any, NamedTuple, Protocol

import msgspec

from jobmarket.http.errors import FetchError
from jobmarket.observations import Answer, Record
from jobmarket.sources.records import decode_json


class Headline(NamedTuple):
    """What a list shows of a posting, under the staging models' names."""

    title: str = ""
    location: str = ""
    other_locations: str = ""
    stated_countries: str = ""
    workplace_type: str = ""


class Picks(NamedTuple):
    watched_count: int
    # The ids of watched and related roles, wherever the job is.
    described: Set[str]


class Focus(Protocol):
    """The user's watch, as far as a source needs to know it."""

    # It changes whenever the picks could.
    key: str
    # For a service that is searched and not listed.
    phrases: Sequence[str]

    def pick(self, headlines: Mapping[str, Headline], company: str) -> Picks: ...


class Scouted(NamedTuple):
    posting_count: int
    # None if the board has not changed since its last answer.
    watched_count: int | None
    # None if a light listing was enough to pass the board by.
    answer: Answer | None = None


def read_headlines(records: Iterable[Record], paths: Headline) -> dict[str, Headline]:
    """`paths` says where in a record each field is. A path goes through lists."""
    headlines = {}
    for record in records:
        fields = _fields(record)
        texts = (dict.fromkeys(_texts_at(fields, path)) if path else () for path in paths)
        headlines[record.source_id] = Headline(*(" | ".join(each) for each in texts))
    return headlines


def without_texts(record: Record, paths: Sequence[str]) -> Record:
    """Left out and not emptied, so that a text which was stored under a wider watch stays."""
    if not (fields := _fields(record)):
        return record
    for path in paths:
        *steps, name = path.split(".")
        for holder in _values_at(fields, steps):
            if isinstance(holder, dict):
                holder.pop(name, None)
    return Record(record.source_id, msgspec.json.encode(fields))


def _fields(record: Record) -> dict[str, Any]:
    try:
        return decode_json(bytes(record.body or b"{}"), dict[str, Any])
    except FetchError:
        return {}


def _texts_at(fields: dict[str, Any], path: str) -> Iterator[str]:
    return (value for value in _values_at(fields, path.split(".")) if value and isinstance(value, str))


def _values_at(value: object, steps: Sequence[str]) -> Iterator[object]:
    for each in value if isinstance(value, list) else [value]:
        if not steps:
            yield each
        elif isinstance(each, dict):
            yield from _values_at(each.get(steps[0]), steps[1:])
