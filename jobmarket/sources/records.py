"""From a JSON answer to records. Only ids are decoded here; the rest is read later, once per version."""

import codecs
import json
import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from functools import cache
from typing import Any, TypeVar

import msgspec

from jobmarket.http.errors import FetchError
from jobmarket.observations import Answer, Outcome, Record

T = TypeVar("T")

# Escaped backslashes and whole pairs are matched first, so that the group is only ever a lone half.
_SURROGATE_ESCAPES = re.compile(
    rb"\\\\|\\ud[89ab][0-9a-f]{2}\\ud[c-f][0-9a-f]{2}|(\\ud[89a-f][0-9a-f]{2})", re.IGNORECASE
)
# Strings are matched first, so that the group is only ever a bare word.
_NOT_NUMBERS = re.compile(rb'"(?:[^"\\]++|\\.)*+"?|(NaN|-?Infinity)', re.DOTALL)
_CONTROLS_AS_SPACES = bytes.maketrans(bytes(range(32)), b" " * 32)


def decode_json(body: bytes, shape: type[T]) -> T:
    """Decode an answer, reading broken characters as U+FFFD. Raises FetchError if it is unusable."""
    body = body.removeprefix(codecs.BOM_UTF8)
    try:
        return _decode(body, shape)
    except FetchError:
        text = _mend_surrogates(body).decode(errors="replace")
    # The standard library's reader takes the NaN and the raw tabs that msgspec's refuses.
    with suppress(ValueError, RecursionError):
        text = json.dumps(json.loads(text, strict=False, parse_constant=lambda _: None))
    return _decode(text.encode(), shape)


def split_records(
    body: bytes,
    *,
    list_field: str | None = None,
    id_field: str = "id",
    total_path: Sequence[str] = (),
    listed_field: str | None = None,
    opens_with_notice: bool = False,
) -> Answer:
    """Split a list of JSON objects into records whose bodies are the bytes that were sent.

    The list is the whole answer, or its `list_field`. `total_path` leads to the count that the answer
    states. Entries whose `listed_field` is false are left out, as is an opening notice without an id.
    """
    sent = body.removeprefix(codecs.BOM_UTF8)
    shape = _listing_shape(list_field, total_path[0] if total_path else None)
    try:
        readable, listing = sent, _decode(sent, shape)
    except FetchError:
        readable = _splittable(sent)
        listing = _decode(readable, shape)
    entries: list[msgspec.Raw] = listing.entries if list_field else listing
    bodies = _views(entries) if readable is sent else _as_sent(entries, readable, sent)

    decoder = _head_decoder(id_field, listed_field)
    records: list[Record | None] = []
    for position, (entry, entry_body) in enumerate(zip(entries, bodies, strict=True)):
        try:
            head = decoder.decode(entry)
        except (msgspec.DecodeError, UnicodeDecodeError):
            records.append(None)
            continue
        is_notice = opens_with_notice and position == 0 and head.id is None
        if is_notice or (listed_field and head.listed is False):
            continue
        source_id = "" if head.id is None else str(head.id).strip()
        records.append(Record(source_id, entry_body) if source_id else None)

    total = _stated_total(listing.total, total_path[1:]) if total_path else None
    if total is not None and total != len(entries):
        return collect_records(records, [f"the answer states {total} postings but lists {len(entries)}"])
    return collect_records(records)


def collect_records(records: Iterable[Record | None], faults: Iterable[str] = ()) -> Answer:
    """An answer with one record per id. Any fault makes it partial. None is an entry without an id."""
    by_id: dict[str, Record] = {}
    unreadable = repeated = 0
    for record in records:
        if record is None:
            unreadable += 1
        elif record.source_id in by_id:
            repeated += 1
        else:
            by_id[record.source_id] = record
    details = list(faults)
    if repeated:
        # A repeat may stand where a missing posting should be.
        details.append(f"entries that repeat an id: {repeated}")
    outcome = Outcome.PARTIAL if details else Outcome.OK
    return Answer(outcome, list(by_id.values()), "; ".join(details), unreadable)


def _decode(body: bytes, shape: type[T]) -> T:
    # msgspec's own messages can quote the answer, so none is passed on.
    try:
        return msgspec.json.decode(body, type=shape)
    except msgspec.ValidationError:
        raise FetchError("the answer is JSON of an unexpected shape") from None
    except RecursionError:
        raise FetchError("the answer is nested too deeply") from None
    except (msgspec.DecodeError, UnicodeDecodeError):
        if body[:1024].lstrip().startswith(b"<"):
            raise FetchError("the answer is a web page, not JSON: perhaps a block page") from None
        raise FetchError("the answer is not whole JSON: it is cut short or malformed") from None


def _mend_surrogates(body: bytes) -> bytes:
    """Replace each half of a surrogate pair that stands alone. No byte changes its position."""
    return _SURROGATE_ESCAPES.sub(lambda match: rb"\ufffd" if match[1] else match[0], body)


def _splittable(body: bytes) -> bytes:
    """Sound JSON with every byte in its place. The records keep their faults, and are mended as they load."""
    body = _mend_surrogates(body).translate(_CONTROLS_AS_SPACES)
    return _NOT_NUMBERS.sub(lambda match: b"[]".ljust(len(match[1])) if match[1] else match[0], body)


def _views(entries: Iterable[Any]) -> Iterator[memoryview]:
    return (memoryview(entry) for entry in entries)


def _as_sent(entries: Iterable[msgspec.Raw], mended: bytes, sent: bytes) -> Iterator[memoryview]:
    end = 0
    for entry in entries:
        start = mended.index(bytes(entry), end)
        end = start + len(entry)
        yield memoryview(sent)[start:end]


def _stated_total(value: object, path: Sequence[str]) -> int | None:
    for key in path:
        value = value.get(key) if isinstance(value, dict) else None
    return int(str(value)) if re.fullmatch(r"[0-9]{1,18}", str(value)) else None


@cache
def _listing_shape(list_field: str | None, total_field: str | None) -> type[Any]:
    if list_field is None:
        return list[msgspec.Raw]
    fields: list[Any] = [("entries", list[msgspec.Raw])]
    if total_field:
        fields.append(("total", Any, None))
    return msgspec.defstruct("Listing", fields, rename={"entries": list_field, "total": total_field}.get)


@cache
def _head_decoder(id_field: str, listed_field: str | None) -> msgspec.json.Decoder[Any]:
    fields: list[Any] = [("id", str | int | None, None)]
    if listed_field:
        fields.append(("listed", Any, None))
    head = msgspec.defstruct("Head", fields, rename={"id": id_field, "listed": listed_field}.get)
    return msgspec.json.Decoder(head)
