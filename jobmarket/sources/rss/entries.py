"""From a feed to records: one JSON object for each entry, with its elements under feedparser's names."""

import html
import io
import re
from contextlib import suppress
from datetime import datetime
from email.utils import parsedate_to_datetime
from typing import Any

import feedparser  # type: ignore[import-untyped, unused-ignore]
import msgspec

from jobmarket.http.errors import FetchError
from jobmarket.observations import Answer, Record
from jobmarket.sources.records import collect_records
from jobmarket.sources.rss.addresses import site_of
from jobmarket.sources.rss.screening import screen


def read_feed(body: bytes, secrets: re.Pattern[str] | None = None) -> Answer:
    # A stream, since feedparser tries even bytes as the name of a file.
    stream = io.BytesIO(screen(body))
    parsed = None
    # It raises whatever its handlers trip over, such as an element in a place that they do not expect.
    with suppress(Exception):
        # Markup is made plain text later, and is never shown as it came.
        parsed = feedparser.parse(stream, sanitize_html=False, resolve_relative_uris=False)
    if parsed is None or parsed.bozo or not (parsed.feed or parsed.entries):
        raise FetchError("the answer is XML, but not a feed that can be read")
    site = site_of(parsed.feed.get("link", ""))
    return collect_records(_record(entry, site, secrets) for entry in parsed.entries)


def _record(entry: Any, feed_site: str, secrets: re.Pattern[str] | None) -> Record | None:
    fields = _fields(entry)
    if secrets:
        fields = {name: secrets.sub("", value) for name, value in fields.items()}
    guid = fields.get("id") or fields.get("link")
    if not guid:
        return None
    fields["site"] = site = feed_site or site_of(fields.get("link", ""))
    # A guid such as "1042" is unique only within its site.
    is_global = guid.startswith(("http://", "https://", "urn:", "tag:"))
    return Record(guid if is_global else f"{site}/{guid}", msgspec.json.encode(fields, order="sorted"))


def _fields(entry: Any) -> dict[str, str]:
    # A plain dict, without feedparser's aliases.
    found = dict(dict.items(entry))
    fields = {name: value for name, value in found.items() if isinstance(value, str)}
    if found.get("guidislink") and not site_of(fields.get("link", "")):
        fields.pop("link", None)
    for name, text in (
        ("summary", found.get("summary_detail")),
        ("content", found.get("content", [None])[0]),
    ):
        if isinstance(text, dict):
            is_plain = text.get("type") == "text/plain"
            fields[name] = html.escape(text["value"]).replace("\n", "<br>") if is_plain else text["value"]
    if name := found.get("author_detail", {}).get("name"):
        fields["author_name"] = name
    if categories := [tag["term"] for tag in found.get("tags", []) if tag.get("term")]:
        fields["categories"] = " | ".join(categories)
    for name in ("published", "updated", "expired"):
        if moment := found.get(f"{name}_parsed"):
            fields[f"{name}_iso"] = "{:04}-{:02}-{:02}T{:02}:{:02}:{:02}Z".format(*moment)
    for parse in (parsedate_to_datetime, datetime.fromisoformat):
        with suppress(ValueError, OverflowError):
            fields["expired_iso"] = parse(fields.get("expires_at", "")).isoformat()
    return fields
