"""schema.org JobPosting data in a page, read into plain fields whichever of its many shapes it has."""

import html
import json
import math
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

from selectolax.lexbor import LexborHTMLParser, LexborNode

Node = dict[str, Any]

_DEEPEST = 12
_WRAPPERS = ["@graph", "mainEntity", "itemListElement", "item", "hasPart"]
_SECTIONS = ["description", "responsibilities", "qualifications", "skills"]
_COMMENT_MARKS = re.compile(
    r"\A(?:/\*|//)? ?(?:<!--|<!\[CDATA\[) ?(?:\*/)?|(?:/\*|//)? ?(?:-->|\]\]>) ?(?:\*/)?\Z"
)
# A backslash, with what follows it if that makes a valid escape.
_ESCAPE = re.compile(r'\\(["\\/bfnrt]|u[0-9a-fA-F]{4})?(?(1)|(\x27)?)')
_MOST_MICRODATA_POSTINGS = 500


@dataclass
class LinkedData:
    postings: list[Node] = field(default_factory=list)
    # The addresses that an ItemList names.
    links: list[str] = field(default_factory=list)
    # Scripts that speak of a JobPosting and are not JSON.
    broken_count: int = 0


def read_linked_data(page: LexborHTMLParser) -> LinkedData:
    """From JSON-LD or, where that has no posting, from microdata."""
    found = LinkedData()
    for script in page.css('script[type*="ld+json" i]'):
        text = _COMMENT_MARKS.sub("", script.text().strip()).strip().rstrip(";")
        text = _ESCAPE.sub(_mend_escape, text)
        try:
            # Not strict: strings hold raw control characters.
            data = json.loads(text, strict=False, parse_constant=lambda _: None, parse_float=_number)
        except (ValueError, RecursionError):
            found.broken_count += "JobPosting" in text
            continue
        nodes = list(_nodes(data))
        named = {node["@id"]: node for node in nodes if isinstance(node.get("@id"), str) and len(node) > 1}
        for node in nodes:
            if _is_a(node, "JobPosting"):
                employer = _object(node.get("hiringOrganization"))
                if not employer.get("name") and (known := named.get(text_of(employer.get("@id")))):
                    node = node | {"hiringOrganization": {"name": known.get("name")}}
                found.postings.append(node)
            elif _is_a(node, "ItemList"):
                found.links += filter(None, map(_item_address, _many(node.get("itemListElement"))))
    if not found.postings:
        scopes = page.css('[itemscope][itemtype*="schema.org/JobPosting" i]')
        found.postings = [_microdata(scope) for scope in scopes[:_MOST_MICRODATA_POSTINGS]]
    return found


def _mend_escape(escape: re.Match[str]) -> str:
    """An apostrophe that was escaped as in JavaScript is one. Any other stray backslash is text."""
    return escape[0] if escape[1] else escape[2] or r"\\"


def _microdata(scope: LexborNode, depth: int = 0) -> Node:
    """An item in the shape that JSON-LD would give it."""
    item: Node = {"@type": scope.attributes.get("itemtype")}
    waiting = list(scope.iter())[::-1]
    while waiting:
        element = waiting.pop()
        is_item = "itemscope" in element.attributes
        for name in (element.attributes.get("itemprop") or "").split():
            if not is_item or depth < _DEEPEST:
                value = _microdata(element, depth + 1) if is_item else _property(element, name)
                item[name] = [*_many(item[name]), value] if name in item else value
        if not is_item:
            waiting += list(element.iter())[::-1]
    return item


def _property(element: LexborNode, name: str) -> str:
    attributes = element.attributes
    # A title or an employer is often a link, whose words are meant.
    stated = (
        attributes.get("content") or attributes.get("datetime") or (name == "url" and attributes.get("href"))
    )
    if stated:
        return stated
    return (element.inner_html or "") if name in _SECTIONS else " ".join(element.text(separator=" ").split())


def plain_fields(posting: Node) -> dict[str, Any]:
    """What a staging model reads. A page is whole, so what it leaves out is empty, not unchanged."""
    is_remote = "TELECOMMUTE" in " ".join(_texts(posting.get("jobLocationType"))).upper()
    sites = _many(posting.get("jobLocation"))
    allowed = _texts(posting.get("applicantLocationRequirements"))
    places = list(dict.fromkeys(filter(None, [*map(_place, sites), *allowed])))
    countries = [text_of(_object(_object(site).get("address")).get("addressCountry")) for site in sites]
    deadline = text_of(posting.get("validThrough"))
    sections = dict.fromkeys(_markup(text) for name in _SECTIONS for text in _texts(posting.get(name)))
    return {
        "title": text_of(posting.get("title")) or text_of(posting.get("name")),
        "company": text_of(posting.get("hiringOrganization")) or None,
        "location": places[0] if places else "",
        "other_locations": places[1:],
        "countries": sorted(set(filter(None, [*countries, *allowed]))),
        "workplace_type": "remote" if is_remote else "",
        "employment_type": " | ".join(_texts(posting.get("employmentType"))).replace("_", " ").lower(),
        "pay": [pay for salary in _many(posting.get("baseSalary")) if (pay := _pay(salary, posting))],
        "description": "<br>".join(sections) or None,
        "posted_at": text_of(posting.get("datePosted")) or None,
        # A bare date includes its day.
        "expires_at": f"{deadline}T23:59:59" if len(deadline) == len("2000-01-01") else deadline or None,
    }


def record_body(fields: dict[str, Any]) -> bytes:
    # "replace" is for halves of surrogate pairs.
    return json.dumps(fields, ensure_ascii=False).encode(errors="replace")


def text_of(value: object) -> str:
    return next(iter(_texts(value)), "")


def _texts(value: object, depth: int = 0) -> list[str]:
    """The words in a value, which may be a string, a named thing or a list of either."""
    texts = []
    for item in _many(value):
        if isinstance(item, dict) and depth < _DEEPEST:
            texts += _texts(item.get("name") or item.get("@value"), depth + 1)
        elif isinstance(item, str) and item.strip():
            texts.append(item.strip())
    return texts


def _many(value: object) -> list[Any]:
    return value if isinstance(value, list) else [] if value is None else [value]


def _object(value: object) -> Node:
    return next((item for item in _many(value) if isinstance(item, dict)), {})


def _nodes(value: object, depth: int = 0) -> Iterator[Node]:
    for item in _many(value) if depth < _DEEPEST else []:
        if isinstance(item, list):
            yield from _nodes(item, depth + 1)
        elif isinstance(item, dict):
            yield item
            for wrapper in _WRAPPERS:
                yield from _nodes(item.get(wrapper), depth + 1)


def _is_a(node: Node, kind: str) -> bool:
    return any(re.split("[/:]", name)[-1] == kind for name in _texts(node.get("@type")))


def _item_address(entry: object) -> str:
    if not isinstance(entry, dict):
        return text_of(entry)
    item = entry.get("item")
    return text_of(
        entry.get("url") or (item.get("url") or item.get("@id") if isinstance(item, dict) else item)
    )


def _place(site: object) -> str:
    if not isinstance(site, dict):
        return text_of(site)
    address = _object(site.get("address")) or site
    town, region, country = (
        text_of(address.get(f"address{part}")) for part in ("Locality", "Region", "Country")
    )
    name = text_of(site.get("name"))
    # Some sites repeat the first address under each place's own name.
    if "," in name and town not in name:
        return name
    written = ", ".join(dict.fromkeys(filter(None, [town, region, country])))
    return written or text_of(site.get("address")) or name


def _markup(text: str) -> str:
    for _ in range(2):
        if not re.search(r"</?[a-zA-Z]", text) and re.search(r"&(amp;)?(lt|#60);", text):
            text = html.unescape(text)
    # Line breaks that were escaped twice.
    return re.sub(r"(?:\\r)?\\n(?![a-z])", "\n", text)


def _number(value: object) -> float | None:
    try:
        number = float(str(value))
    except ValueError:
        return None
    return number if math.isfinite(number) else None


def _pay(salary: object, posting: Node) -> dict[str, Any] | None:
    outer = salary if isinstance(salary, dict) else {"value": salary}
    amount = outer | (_object(outer.get("value")) or {})
    currency = text_of(amount.get("currency") or posting.get("salaryCurrency"))
    period = text_of(amount.get("unitText")).lower()
    bounds = [amount.get("minValue"), amount.get("maxValue")]
    if not any(bounds):
        bounds = [amount.get("value")] * 2
    # "52.000" is left to the reader of free text, which knows about thousands separators.
    if any(isinstance(bound, str) and not re.fullmatch(r"\d*(\.\d\d?)?", bound) for bound in bounds):
        figures = " - ".join(dict.fromkeys(str(b) for b in bounds if b and isinstance(b, str | int | float)))
        if bounds.count(None) == 1:
            figures = f"{'from' if bounds[0] else 'up to'} {figures}"
        words = [figures, "" if currency in figures else currency, period and f"per {period}"]
        return {"text": " ".join(filter(None, words))}
    low, high = (_number(bound) or None for bound in bounds)
    if not (low or high):
        return None
    return {"min": low, "max": high, "currency": currency or None, "period": period or None}
