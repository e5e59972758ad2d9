"""What may be told of a feed's address, which can hold a secret."""

import hashlib
import re
from urllib.parse import unquote_plus

import httpx

WE_WORK_REMOTELY = "weworkremotely.com"
SITE_TITLES = {WE_WORK_REMOTELY: "We Work Remotely"}

_SECRET_NAME = re.compile(r"(token|key|secret|auth|sig|signature|pass|password|session)$", re.IGNORECASE)
_RANDOM_VALUE = re.compile(r"(?=[a-z]*\d)[a-z\d]{16}|[\da-f]{8}(-[\da-f]{4}){3}", re.IGNORECASE)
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
    """`<site>_<path>`, which can name a folder of recordings. A checksum stands for what is left out."""
    parts = [part for part in url.path.split("/") if part]
    shown = [part for part in parts if not _RANDOM_VALUE.search(part)]
    name = "_".join([site_of(str(url)), *(shown or ["feed"])])
    name = re.sub(r"[^\w.-]+", "-", name.lower())
    if url.query or url.userinfo or url.port or shown != parts:
        name += "_" + hashlib.sha256(f"{url.username} {url.port} ".encode() + url.raw_path).hexdigest()[:6]
    return name


def credit_for(board: str) -> str | None:
    site, has_path, _ = board.partition("_")
    return SITE_TITLES.get(site, site if has_path else None)


def secrets_pattern(url: httpx.URL) -> re.Pattern[str] | None:
    """Matches the address's secrets where a feed repeats them, as private feeds do in their links."""
    patterns, values = [], [url.password or url.username]
    if url.userinfo:
        patterns.append(f"(?<=//){re.escape(url.userinfo.decode())}@")
    for pair in url.query.decode().split("&"):
        name, _, value = pair.partition("=")
        if (value and _SECRET_NAME.search(name)) or _RANDOM_VALUE.search(value or name):
            # With one of its separators, so that what is left is the address without it.
            escaped = re.escape(pair)
            patterns += [f"(?<=[?&;]){escaped}&(?:amp;)?", rf"(?:\?|&amp;|&){escaped}(?![\w&])"]
            values += [value or name, unquote_plus(value or name)]
    values += [part.split(".")[0] for part in url.path.split("/") if _RANDOM_VALUE.search(part)]
    patterns += [re.escape(value) for value in values if len(value) >= _SHORTEST_BARE_SECRET]
    return re.compile("|".join(patterns)) if patterns else None
