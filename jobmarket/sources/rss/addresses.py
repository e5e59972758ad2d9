"""What may be told of a feed's address, whose path and query are secret."""

import hashlib
import re
from functools import cache
from urllib.parse import unquote_plus

import httpx

WE_WORK_REMOTELY = "weworkremotely.com"
SITE_TITLES = {WE_WORK_REMOTELY: "We Work Remotely"}
DEFAULT_FEEDS = [
    "https://weworkremotely.com/remote-jobs.rss",
    "https://weworkremotely.com/categories/remote-back-end-programming-jobs.rss",
]

_SECRET_NAME = re.compile(r"(token|key|secret|auth|sig|signature|pass|password|session)$", re.IGNORECASE)
# It decides nothing about secrecy any more, but the names of archived boards were made with it.
_LEFT_OUT_OF_NAME = re.compile(r"(?=[a-z]*\d)[a-z\d]{16}|[\da-f]{8}(-[\da-f]{4}){3}", re.IGNORECASE)
_WORD = re.compile(r"(?![a-zA-Z]*[b-df-hj-np-tv-xz]{5})[A-Z]?[a-z]{1,14}|[A-Z]{2,3}|[0-9]{1,4}")
# A shorter secret could also be a word of the posting, so it is cut only where it stands in an address.
_SHORTEST_BARE_SECRET = 8


def parse_address(text: str) -> httpx.URL | None:
    try:
        url = httpx.URL(text.strip())
        return url if url.scheme in ("http", "https") and url.host else None
    except (httpx.InvalidURL, ValueError):
        return None


def site_of(text: str) -> str:
    url = parse_address(text)
    return url.host.removeprefix("www.") if url else ""


def board_name(url: httpx.URL) -> str:
    return concealed(_spelled_out(url))


def concealed(name: str) -> str:
    """`<site>~<checksum>` for `<site>_<path>`, as older archives name a feed. Any other name stays."""
    site, has_path, _ = name.partition("_")
    if not has_path or "~" in name or name in _public_names():
        return name
    return f"{site}~{hashlib.sha256(name.encode()).hexdigest()[:8]}"


@cache
def _public_names() -> set[str]:
    return {_spelled_out(httpx.URL(feed)) for feed in DEFAULT_FEEDS}


def _spelled_out(url: httpx.URL) -> str:
    parts = [part for part in url.path.split("/") if part]
    shown = [part for part in parts if not _LEFT_OUT_OF_NAME.search(part)]
    name = "_".join([site_of(str(url)), *(shown or ["feed"])])
    name = re.sub(r"[^\w.-]+", "-", name.lower())
    if url.query or url.userinfo or url.port or shown != parts:
        name += "_" + hashlib.sha256(f"{url.username} {url.port} ".encode() + url.raw_path).hexdigest()[:6]
    return name


def credit_for(board: str) -> str | None:
    site, *rest = re.split("[_~]", board)
    return SITE_TITLES.get(site, site if rest else None)


def _may_be_secret(value: str) -> bool:
    """All but plain words, which a posting and its link hold in their own right."""
    words = re.split(r"[-_.+, ]", value)
    return len(value) >= _SHORTEST_BARE_SECRET and not all(map(_WORD.fullmatch, words))


def secrets_pattern(url: httpx.URL) -> re.Pattern[str] | None:
    """Matches the address's secrets where a feed repeats them, as private feeds do in their links."""
    patterns, values = [], [url.password or url.username]
    if url.userinfo:
        patterns.append(f"(?<=//){re.escape(url.userinfo.decode())}@")
    for pair in url.query.decode().split("&"):
        name, _, value = pair.partition("=")
        if (value and _SECRET_NAME.search(name)) or _may_be_secret(unquote_plus(value or name)):
            # With one of its separators, so that what is left is the address without it.
            escaped = re.escape(pair)
            patterns += [f"(?<=[?&;]){escaped}&(?:amp;)?", rf"(?:\?|&amp;|&){escaped}(?![\w&])"]
            values += [value or name, unquote_plus(value or name)]
    for segment in url.raw_path.decode().partition("?")[0].split("/"):
        token = re.sub(r"\.(rss|xml|atom|php)$", "", segment)
        values += [token, unquote_plus(token)] if _may_be_secret(unquote_plus(token)) else []
    patterns += [re.escape(value) for value in values if len(value) >= _SHORTEST_BARE_SECRET]
    return re.compile("|".join(patterns)) if patterns else None
