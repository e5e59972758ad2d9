"""Sending plain text through Apprise, so that it stays plain text wherever it lands."""

import hashlib
import logging
import re

import apprise
from pydantic import SecretStr

from jobmarket.outputs.words import printable

# Its warnings can quote an address, and with it a token.
logging.getLogger("apprise").disabled = True

ZERO_WIDTH_SPACE = "\u200b"
# Room for what Apprise puts around a title.
SPARE_CHARACTERS = 30
# ntfy counts bytes, and takes fewer than Apprise sends it.
NTFY_BYTES = 4096

_WEB_ADDRESS = re.compile(r"(https?://\S+)")
_MARKUP_IN_ADDRESS = re.compile(r"""[@<>\[\]()*`|\\"]|~(?=~)|_(?=_)""")
# Apprise escapes HTML, but leaves mentions and Markdown links to chat services that act on them.
_MENTION_OR_LINK = re.compile(r"(?<=[@<])(?=\S)|(?<=\])(?=\()")
_DISCORD_MARKDOWN = re.compile(r"[\\*_~`|\[\]>#]|^[ \t]*-", re.MULTILINE)


def address_id(url: SecretStr) -> str:
    """Names an address on disk without giving it away."""
    return hashlib.sha256(url.get_secret_value().encode()).hexdigest()[:12]


def is_address(url: SecretStr) -> bool:
    return apprise.Apprise().add(url.get_secret_value())


def fits(url: SecretStr, title: str, body: str) -> bool:
    """Whether the service takes this as one message."""
    service = _service(url)
    if not service:
        return True
    text = _inert(title + body, service)
    return len(text) + SPARE_CHARACTERS <= _most_characters(service, text)


def send(url: SecretStr, title: str, body: str) -> bool:
    if not (service := _service(url)):
        return False
    # Left whole, a long message would be refused on every try.
    if service.overflow_mode == apprise.OverflowMode.UPSTREAM:
        service.overflow_mode = apprise.OverflowMode.SPLIT
    if (most := _most_characters(service, _inert(title + body, service))) < service.body_maxlen:
        service.body_maxlen = most
    notifier = apprise.Apprise(service)
    return bool(
        notifier.notify(_inert(body, service), _inert(title, service), body_format=apprise.NotifyFormat.TEXT)
    )


def _most_characters(service: apprise.NotifyBase, text: str) -> int:
    if service.service_name != "ntfy":
        return int(service.body_maxlen)
    # Of a text that must be split, any part could be all of its widest character.
    is_whole = len(text.encode()) + SPARE_CHARACTERS <= NTFY_BYTES
    return NTFY_BYTES if is_whole else NTFY_BYTES // len(max(text).encode())


def _service(url: SecretStr) -> apprise.NotifyBase | None:
    address = url.get_secret_value()
    service = apprise.Apprise.instantiate(address)
    if service and service.service_name in ("Slack", "Discord"):
        # In their Markdown modes Apprise puts backslashes into web addresses.
        return apprise.Apprise.instantiate(f"{address}{'&' if '?' in address else '?'}format=text")
    return service


def _inert(text: str, service: apprise.NotifyBase) -> str:
    pieces = _WEB_ADDRESS.split(printable(text))
    pieces[1::2] = [_MARKUP_IN_ADDRESS.sub(_percent_encoded, address) for address in pieces[1::2]]
    # Discord reads Markdown even in what Apprise sends as text.
    if service.service_name == "Discord":
        pieces[::2] = [_DISCORD_MARKDOWN.sub(_backslashed, words) for words in pieces[::2]]
    return _MENTION_OR_LINK.sub(ZERO_WIDTH_SPACE, "".join(pieces))


def _percent_encoded(sign: re.Match[str]) -> str:
    return f"%{ord(sign[0]):02X}"


def _backslashed(sign: re.Match[str]) -> str:
    return f"{sign[0][:-1]}\\{sign[0][-1]}"
