"""Lets only whole, plain XML through to feedparser, which guesses at the rest and can take hours over it."""

import re
from html.entities import html5
from xml.parsers import expat

from w3lib.encoding import html_to_unicode

from jobmarket.http.errors import FetchError

# We Work Remotely sends about 6 kB a posting.
MOST_MEGABYTES = 16
MOST_ELEMENTS = 100_000
MOST_ELEMENTS_IN_ENTRY = 1_000
MOST_DEPTH = 100
# feedparser's search for an e-mail address in these takes quadratic time.
NAME_ELEMENTS = {"author", "creator", "publisher", "managingeditor", "webmaster"}
LONGEST_NAME = 1_000

_AMPERSAND = re.compile(r"<!\[CDATA\[.*?(?:\]\]>|\Z)|&(?!#|(?:amp|lt|gt|quot|apos);)(\w{1,32};)?", re.DOTALL)
_CONTROLS = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f]")
# Each also ends with the document, so that an element that is never closed is searched for only once.
_TEXT = re.compile(
    rb"(<(title|description|summary|content|content:encoded)(?:\s[^<>]*)?(?<!/)>)(.*?)(</\2>|\Z)", re.DOTALL
)
_ENTRY = re.compile(rb"<(item|entry)(?:\s[^<>]*)?(?<!/)>.*?(</\1>|\Z)", re.DOTALL)
_BRACKET = re.compile(rb"<!\[CDATA\[.*?(?:\]\]>|\Z)|[<>]", re.DOTALL)


def screen(body: bytes) -> bytes:
    """The feed as well-formed UTF-8, without its prolog. Raises FetchError if it is cut short or hostile."""
    if len(body) > MOST_MEGABYTES * 2**20:
        raise FetchError(f"the feed is larger than the limit of {MOST_MEGABYTES} MB")
    text = _CONTROLS.sub("", html_to_unicode(None, body)[1]).lstrip()
    document = _AMPERSAND.sub(_mend_ampersand, text).encode()
    if not _is_well_formed(document):
        document = _ENTRY.sub(_empty_if_broken, _TEXT.sub(_escape_if_broken, document))
    walk = _Walk()
    try:
        walk.parser.Parse(document, True)
    except expat.ExpatError:
        raise FetchError("the answer is not a whole feed: it is cut short, malformed or not XML") from None
    return b'<?xml version="1.0" encoding="utf-8"?>\n' + document[walk.root_offset :]


def _mend_ampersand(match: re.Match[str]) -> str:
    """Feeds that are made from templates hold HTML's entities, and ampersands that stand alone."""
    if not match[0].startswith("&"):
        return match[0]
    if characters := html5.get(match[1] or ""):
        return "".join(f"&#{ord(character)};" for character in characters)
    return "&amp;" + match[0][1:]


def _is_well_formed(xml: bytes) -> bool:
    parser = expat.ParserCreate("utf-8")
    parser.StartDoctypeDeclHandler = _refuse_declarations
    try:
        parser.Parse(xml, True)
    except expat.ExpatError:
        return False
    return True


def _refuse_declarations(_name: str, _system: str | None, _public: str | None, has_declarations: int) -> None:
    if has_declarations:
        raise FetchError("the feed declares entities of its own, which are not read")


def _escape_if_broken(element: re.Match[bytes]) -> bytes:
    """Templates also leave HTML such as `<br>` unescaped."""
    start, _, text, end = element.groups()
    if not end or _is_well_formed(element[0]):
        return element[0]
    return start + _BRACKET.sub(lambda sign: {b"<": b"&lt;", b">": b"&gt;"}.get(sign[0], sign[0]), text) + end


def _empty_if_broken(entry: re.Match[bytes]) -> bytes:
    """It then counts as an entry without an id."""
    return entry[0] if not entry[2] or _is_well_formed(entry[0]) else b"<%s/>" % entry[1]


class _Walk:
    def __init__(self) -> None:
        self.parser = expat.ParserCreate("utf-8", namespace_separator=" ")
        self.parser.StartDoctypeDeclHandler = _refuse_declarations
        self.parser.StartElementHandler = self._start
        self.parser.EndElementHandler = self._end
        self.root_offset = 0
        self._open: list[tuple[str, int]] = []
        self._elements = self._elements_in_entry = 0

    def _start(self, qualified_name: str, _attributes: object) -> None:
        name = qualified_name.rpartition(" ")[2].lower()
        if not self._open:
            if name not in ("rss", "feed", "rdf"):
                raise FetchError("the answer is not an RSS or Atom feed: perhaps a block page")
            self.root_offset = self.parser.CurrentByteIndex
        self._open.append((name, self.parser.CurrentByteIndex))
        self._elements += 1
        self._elements_in_entry = 0 if name in ("item", "entry") else self._elements_in_entry + 1
        if len(self._open) > MOST_DEPTH:
            raise FetchError("the feed is nested too deeply")
        if self._elements > MOST_ELEMENTS or self._elements_in_entry > MOST_ELEMENTS_IN_ENTRY:
            raise FetchError("the feed has too many elements")

    def _end(self, _qualified_name: str) -> None:
        name, offset = self._open.pop()
        if name in NAME_ELEMENTS and self.parser.CurrentByteIndex - offset > LONGEST_NAME:
            raise FetchError("the feed has an author's name that is too long")
