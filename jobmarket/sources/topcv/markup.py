"""Reading TopCV's listing and detail pages."""

import re
import unicodedata
from contextlib import suppress
from dataclasses import dataclass
from datetime import date, datetime, time, timedelta
from typing import Any, NamedTuple
from zoneinfo import ZoneInfo

from selectolax.lexbor import LexborHTMLParser, LexborNode

from jobmarket.http.errors import FetchError
from jobmarket.sources.job_postings import plain_fields, read_linked_data

VIETNAM = ZoneInfo("Asia/Ho_Chi_Minh")
_DAYS_IN = {"giây": 0, "phút": 0, "giờ": 0, "ngày": 1, "tuần": 7, "tháng": 30, "năm": 365}
_DETAIL_FIELDS = ["title", "company", "location", "workplace_type", "employment_type", "pay", "description"]


@dataclass(frozen=True)
class Card:
    source_id: str
    # What stays the same from day to day. None is a field that the card lacks.
    fields: dict[str, Any]
    age: str


class Listing(NamedTuple):
    # None is a card without an id.
    cards: list[Card | None]
    has_next: bool


def read_listing(markup: str) -> Listing:
    page = LexborHTMLParser(markup)
    # Every listing has this notice, hidden. Where it shows, the cards are only suggestions.
    notice = page.css_first(".none-suitable-job")
    if notice and not re.search(r"display:\s*none", notice.attributes.get("style") or ""):
        return Listing([], has_next=False)
    cards = [_card(node) for node in page.css("div.job-item-search-result")]
    if not any(cards):
        raise FetchError("the page has no job cards: a block page, or the site has changed")
    return Listing(cards, page.css_first("a[rel=next]") is not None)


def read_detail(markup: str) -> dict[str, Any]:
    page = LexborHTMLParser(markup)
    postings = read_linked_data(page).postings
    if not postings:
        raise FetchError("a job's page has no JobPosting data")
    fields = plain_fields(postings[0])
    # The deadline that applicants are shown can differ from validThrough.
    shown = re.search(r"Hạn nộp hồ sơ:? ?(\d\d?)/(\d\d?)/(\d{4})", _text(page.body))
    deadline = shown and _local(f"{shown[3]}-{shown[2]:0>2}-{shown[1]:0>2}T23:59:59")
    return {name: fields[name] for name in _DETAIL_FIELDS} | {
        "posted_at": _local(fields["posted_at"]),
        "expires_at": deadline or _local(fields["expires_at"]),
    }


def posted_at(age: str, now: datetime) -> str | None:
    """The start of the Vietnamese day that an age such as "Đăng 2 tuần trước" points to."""
    age = age.lower()
    if found := re.search(rf"(\d{{1,3}}) ({'|'.join(_DAYS_IN)}) trước", age):
        hours = int(found[1]) if found[2] == "giờ" else 0
        ago = timedelta(days=int(found[1]) * _DAYS_IN[found[2]], hours=hours)
    elif "hôm nay" in age or "hôm qua" in age:
        ago = timedelta(days="hôm qua" in age)
    else:
        return None
    day: date = (now - ago).astimezone(VIETNAM).date()
    return datetime.combine(day, time(), VIETNAM).isoformat()


def _local(text: str | None) -> str | None:
    with suppress(ValueError):
        moment = datetime.fromisoformat(text or "")
        return moment.replace(tzinfo=moment.tzinfo or VIETNAM).isoformat()
    return None


def _card(node: LexborNode) -> Card | None:
    source_id = (node.attributes.get("data-job-id") or "").strip()
    if not re.fullmatch(r"[0-9]{1,18}", source_id):
        return None
    link = node.css_first("h3.title a")
    places = _places(node)
    fields = {
        "title": _whole_text(link),
        # The query is all tracking, and differs on every visit.
        "url": re.split("[?#]", (link.attributes.get("href") if link else None) or "")[0] or None,
        "company": _whole_text(node.css_first(".company-name")),
        "location": places[0] if places else None,
        "other_locations": places[1:],
        "pay": _pay(_text(node.css_first("label.title-salary"))),
        "experience": _text(node.css_first("label.exp")) or None,
    }
    return Card(source_id, fields, _text(node.css_first("label.label-update")))


def _places(card: LexborNode) -> list[str]:
    names = re.split("[,&]", _text(card.css_first("span.city-text")))
    # "Hà Nội & 2 nơi khác": the others are in the tooltip, each as "province: districts".
    if any("nơi khác" in name for name in names):
        tooltip = LexborHTMLParser(_tooltip(card.css_first("label.address")))
        listed = [_text(line).partition(":")[0] for line in tooltip.css("p, li")]
        names = [name for name in names if "nơi khác" not in name] + listed
    # "(mới)" marks a province whose borders were redrawn in 2025.
    return list(dict.fromkeys(filter(None, (name.replace("(mới)", "").strip() for name in names))))


def _pay(text: str) -> list[dict[str, str]] | None:
    if not text:
        return None
    # "Negotiable", or "0.0 - 0.0 triệu".
    if not re.search("[1-9]", text):
        return []
    return [{"text": text if "/" in text else f"{text} /tháng"}]


def _whole_text(node: LexborNode | None) -> str | None:
    """Long names are cut short on the card, and whole in its tooltip."""
    tooltips = map(_tooltip, node.css("[title], [data-original-title]")) if node else []
    return " ".join(next(filter(None, tooltips), "").split()) or _text(node) or None


def _tooltip(node: LexborNode | None) -> str:
    return (node.attributes.get("data-original-title") or node.attributes.get("title") or "") if node else ""


def _text(node: LexborNode | None) -> str:
    return unicodedata.normalize("NFC", " ".join(node.text(separator=" ").split())) if node else ""
