"""Cuts RemoteOK's footer and its token, which is the caller's IP address in base64.

The footer changes from one request to the next, and the token can stand anywhere in a posting.
"""

import base64
import ipaddress
import json
import re
from collections.abc import Sequence, Set

_JSON_STRING = re.compile(rb'"[^"\\]*+(?:\\.[^"\\]*+)*+"')
_BASE64 = "[A-Za-z0-9+/]"
_PADDING = "(?:=|%3[Dd]|&#61;){0,2}"
# Digits and the letters a to f all encode to one of these five first characters.
_POSSIBLE_TOKEN = re.compile(rf"R([MNOYZ]{_BASE64}{{3,}}){_PADDING}")
_FOOTER_TOKEN = re.compile(rf"\btag R({_BASE64}{{10,}})=* when applying to show")

# Stands for a token between the two steps of cutting. Unicode reserves it for such use.
_MARK = "\ufdd0"
_OPENING = r"(?:(?:please|kindly)\W{1,3})?mention\s+the\s+(?:code\s?)?word\b"
_CUT_OPENINGS = "|".join("Please mention the word"[:length] for length in range(8, 23))
_FOOTER = re.compile(
    rf"{_OPENING}(?:(?!mention).){{0,80}}?(?:and|&|&amp;)\s+tag\b.{{0,20}}?{_MARK}"
    r"(?:.{0,300}?\bhuman\b\.?|.{0,300}\Z)?"
    # Or cut short before its token is whole.
    rf"|{_OPENING}(?:\s+\*[\w*]*(?:\s+a\w*(?:\s+t\w*(?:\s+R{_BASE64}*)?)?)?)?[\s.…]*+\Z"
    rf"|(?:{_CUT_OPENINGS})\s*+\Z",
    re.IGNORECASE | re.DOTALL,
)
_TRAILING_BREAKS = re.compile(r"(?:\s|<br\s?/?>){1,20}\Z", re.IGNORECASE)


def cut_footers(bodies: Sequence[bytes]) -> list[bytes]:
    """One answer's JSON records without footers and tokens. Strings that held neither keep their bytes."""
    texts = {literal: _decode(literal) for body in bodies for literal in _JSON_STRING.findall(body)}
    tokens = {token for text in texts.values() for token in _tokens_in(text)}
    replacements = {
        literal: json.dumps(cut).encode()
        for literal, text in texts.items()
        if (cut := _cut(text, tokens)) != text
    }
    return [_JSON_STRING.sub(lambda match: replacements.get(match[0], match[0]), body) for body in bodies]


def _decode(literal: bytes) -> str:
    return str(json.loads(literal.decode(errors="replace"), strict=False))


def _tokens_in(text: str) -> list[str]:
    return _FOOTER_TOKEN.findall(text) + list(filter(_is_address, _POSSIBLE_TOKEN.findall(text)))


def _is_address(encoded: str) -> bool:
    try:
        ipaddress.ip_address(base64.b64decode(encoded + "==").decode().partition(",")[0].strip())
    except ValueError:
        return False
    return True


def _cut(text: str, tokens: Set[str]) -> str:
    # Longest first, since one address can be the start of another.
    for token in sorted(tokens, key=len, reverse=True):
        if token in text:
            text = re.sub(f"R?{re.escape(token)}{_PADDING}", _MARK, text)
    text = _POSSIBLE_TOKEN.sub(lambda match: _MARK if _starts_any(match[1], tokens) else match[0], text)
    *before_footers, rest = _FOOTER.split(text)
    kept = [part[:-200] + _TRAILING_BREAKS.sub("", part[-200:]) for part in before_footers]
    return "".join([*kept, rest]).replace(_MARK, "")


def _starts_any(fragment: str, tokens: Set[str]) -> bool:
    return any(token.startswith(fragment) for token in tokens)
