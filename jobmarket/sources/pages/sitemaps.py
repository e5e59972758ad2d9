"""Sitemaps and their indexes, plain or gzipped."""

import re
import zlib
from typing import NamedTuple
from xml.parsers import expat

from jobmarket.http.errors import FetchError

# The sitemap protocol's own limits.
LARGEST_BYTES = 50 * 2**20
MOST_ENTRIES = 50_000
_DEEPEST = 16
_ROOT = re.compile(
    rb"<(?:\w{1,20}:)?(?:urlset|sitemapindex)[\s>/]|<!DOCTYPE (?:urlset|sitemapindex)|<!ENTITY"
)


class Sitemap(NamedTuple):
    is_index: bool
    # Each address, with its lastmod or "".
    entries: dict[str, str]


def unpacked(body: bytes) -> bytes:
    if not body.startswith(b"\x1f\x8b"):
        return body
    inflater = zlib.decompressobj(zlib.MAX_WBITS | 16)
    try:
        plain = inflater.decompress(body, LARGEST_BYTES)
    except zlib.error:
        raise FetchError("the sitemap's compression is broken") from None
    if not inflater.eof:
        raise FetchError(f"the sitemap is cut short, or larger than {LARGEST_BYTES // 2**20} MB")
    return plain


def is_sitemap(body: bytes) -> bool:
    return bool(_ROOT.search(body[:4096]))


def read_sitemap(body: bytes) -> Sitemap:
    path: list[str] = []
    roots: list[str] = []
    parts: dict[str, list[str]] = {}
    entries: dict[str, str] = {}

    def refuse_doctype(*_: object) -> None:
        # Entities can be declared nowhere else, so nothing is ever expanded or loaded.
        raise FetchError("refused a sitemap that has a DOCTYPE")

    def start(name: str, _: object) -> None:
        path.append(name.rpartition(":")[2])
        if len(path) == 1:
            roots.append(path[0])
        if len(path) > _DEEPEST:
            raise FetchError("refused a sitemap that is nested too deeply")

    def text(data: str) -> None:
        if len(path) == 3:
            parts.setdefault(path[2], []).append(data)

    def end(_: str) -> None:
        if len(path) == 2:
            if address := "".join(parts.get("loc", [])).strip():
                entries[address] = "".join(parts.get("lastmod", [])).strip()[:40]
            parts.clear()
            if len(entries) > MOST_ENTRIES:
                raise FetchError(f"refused a sitemap of over {MOST_ENTRIES:,} entries")
        path.pop()

    parser = expat.ParserCreate()
    parser.StartDoctypeDeclHandler = refuse_doctype
    parser.StartElementHandler, parser.CharacterDataHandler, parser.EndElementHandler = start, text, end
    try:
        parser.Parse(body.lstrip(), True)
    except (expat.ExpatError, ValueError, LookupError):
        raise FetchError("the sitemap is not whole XML: it is cut short or malformed") from None
    return Sitemap(roots == ["sitemapindex"], entries)
