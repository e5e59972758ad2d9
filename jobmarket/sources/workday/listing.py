"""A site's list of postings, which comes in pages."""

import re
from collections import defaultdict
from collections.abc import Sequence, Set
from typing import Any, NamedTuple

import msgspec
from xxhash import xxh32_hexdigest

from jobmarket.sources.records import decode_json

PAGE_SIZE = 20
# No larger total is ever stated, and an offset past it gives the first page again.
CAP = 2000

# It is put into a request, so it must not lead out of the site.
_PATH = re.compile(r"(/(?!\.\.?(/|$))[^/\\?#\x00-\x1f\x7f]+){1,10}")


class Row(NamedTuple):
    source_id: str
    path: str
    # As sent, less the age in words, which changes every day.
    fields: dict[str, Any]
    # The id without its suffix, where the row says which part that is.
    requisition: str | None

    @property
    def fingerprint(self) -> str:
        shown = [self.path, self.fields.get("title"), self.fields.get("locationsText")]
        return xxh32_hexdigest(msgspec.json.encode(shown))


class Page(NamedTuple):
    # Zero on every page but the first.
    total: int
    # None for an entry without a usable path.
    rows: list[Row | None]
    # As sent. They are read only to split a site that is over the cap.
    facets: Any = None


class _Sent(msgspec.Struct, rename="camel"):
    job_postings: list[Any]
    total: int = 0
    facets: Any = None


def read_page(body: bytes) -> Page:
    sent = decode_json(body, _Sent)
    return Page(sent.total, [_row(entry) for entry in sent.job_postings], sent.facets)


def count_faults(listing: Page) -> list[str]:
    if listing.total >= CAP:
        return [f"the board has {CAP:,} postings or more, and Workday lists only that many"]
    if listing.total != len(listing.rows):
        return [f"the answer states {listing.total} postings but lists {len(listing.rows)}"]
    return []


def with_stored_ids(rows: Sequence[Row | None], stored: Set[str]) -> list[Row | None]:
    """A retitled posting's id can gain a suffix such as `-1`. It keeps the id that it was stored under.

    The suffix is not simply cut, since two postings of one requisition can be open at once.
    """
    listed = {row.source_id: row.requisition for row in rows if row}
    unlisted = defaultdict(list)
    for source_id in sorted(stored - listed.keys(), reverse=True):
        for requisition in {source_id, re.sub(r"-[0-9]+$", "", source_id)}:
            unlisted[requisition].append(source_id)
    earlier = {
        source_id: unlisted[requisition].pop()
        for source_id, requisition in sorted(listed.items())
        if requisition and source_id not in stored and unlisted[requisition]
    }
    return [
        row._replace(source_id=earlier.get(row.source_id, row.source_id)) if row else None for row in rows
    ]


def without_age(fields: dict[str, Any]) -> dict[str, Any]:
    return {name: value for name, value in fields.items() if name not in ("postedOn", "timeLeftToApply")}


def _row(entry: object) -> Row | None:
    if not isinstance(entry, dict):
        return None
    path = entry.get("externalPath")
    if not (isinstance(path, str) and len(path) < 1000 and _PATH.fullmatch(path)):
        return None
    source_id, requisition = _posting_id(path, entry.get("bulletFields"))
    return Row(source_id, path, without_age(entry), requisition)


def _posting_id(path: str, bullets: object) -> tuple[str, str | None]:
    """The end of `/job/<place>/<title>_<requisition>[-<n>]`, which outlives an edit of the rest."""
    last = path.rpartition("/")[2]
    # A requisition's number can hold an underscore itself. It is usually among the bullets.
    for bullet in bullets if isinstance(bullets, list) else ():
        if match := re.search(rf"_({re.escape(str(bullet))}(-[0-9]+)?)$", last):
            return match[1], str(bullet)
    _, underscore, requisition = last.rpartition("_")
    return requisition if underscore and requisition else path, None
