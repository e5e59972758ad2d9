"""Finds every spelling in a text in one pass, whatever its sense."""

import re
from collections.abc import Iterable

from ahocorasick_rs import BytesAhoCorasick, Implementation

from jobmarket.extraction.skills.vocabulary import Spelling

Mention = tuple[int, int, Spelling]

_FOLD = bytes(ord(chr(code).lower()) if code < 128 and chr(code).isalnum() else 32 for code in range(256))
# Scripts from here on are written without spaces, so their letters don't extend a Latin word.
_FIRST_UNSPACED_LETTER = "\u2e80"
_TOKEN = re.compile(r"\S*")
_LINK = re.compile(
    r"://|www\.|\w@[\w-]+\.[a-z]|\w\.(?:com|org|io|ai|co|dev|app|edu|gov|de|fr|vn|jobs|net/)(?![a-z])"
)
_LINK_PUNCTUATION = frozenset("/.@-_=?#&:+%~")
_NOT_LINKS = re.compile(r"(?:asp|vb|ado)\.net", re.IGNORECASE)


def _fold(text: str) -> bytes:
    """One byte for each character, with all but letters and digits as spaces, and a space at each end.

    The patterns are folded too, so word boundaries are part of them and "r" hits only where it stands alone.
    """
    return b" %b " % text.encode("ascii", "replace").translate(_FOLD)


class Matcher:
    def __init__(self, spellings: Iterable[Spelling]) -> None:
        """Of two equal spellings, the later wins."""
        by_pattern: dict[bytes, list[tuple[Spelling, str, str]]] = {}
        self._unfoldable: list[tuple[re.Pattern[str], Spelling]] = []
        for spelling in {spelling.text.lower(): spelling for spelling in spellings}.values():
            folded = _fold(spelling.text)
            if spelling.text.isascii() and folded.strip():
                # Folding loses the signs around a word, as in ".NET" and "C++".
                prefix = spelling.text[: len(folded) - len(folded.lstrip()) - 1]
                suffix = spelling.text[len(folded.rstrip()) - 1 :]
                by_pattern.setdefault(b" %b " % folded.strip(), []).append((spelling, prefix, suffix))
            else:
                pattern = rf"(?<![a-z0-9À-ỹ]){re.escape(spelling.text)}(?![a-z0-9À-ỹ])"
                self._unfoldable.append((re.compile(pattern, re.IGNORECASE), spelling))
        self._choices = [
            sorted(found, key=lambda choice: -len(choice[0].text)) for found in by_pattern.values()
        ]
        self._automaton = BytesAhoCorasick(list(by_pattern), implementation=Implementation.DFA)

    def mentions(self, text: str) -> list[Mention]:
        """In order, the longest of those that overlap, and none inside a link."""
        found = [
            (*hit.span(), spelling)
            for pattern, spelling in self._unfoldable
            for hit in pattern.finditer(text)
        ]
        # Overlapping, because two neighbours share the space between them.
        for pattern, start, padded_end in self._automaton.find_matches_as_indexes(
            _fold(text), overlapping=True
        ):
            end = padded_end - 2
            for spelling, prefix, suffix in self._choices[pattern]:
                if text.startswith(suffix, end) and text.endswith(prefix, 0, start):
                    if _is_whole(text, start, end, spelling):
                        found.append((start - len(prefix), end + len(suffix), spelling))
                    break
        found.sort(key=lambda mention: (mention[0], -mention[1]))
        kept: list[Mention] = []
        for mention in found:
            if not kept or mention[0] >= kept[-1][1]:
                kept.append(mention)
        return _outside_links(text, kept)


def _is_whole(text: str, start: int, end: int, spelling: Spelling) -> bool:
    """Folding also turned accented letters, line ends and commas into spaces."""
    for neighbour in text[start - 1 : start] + text[end : end + 1]:
        if "\x7f" < neighbour < _FIRST_UNSPACED_LETTER and neighbour.isalpha():
            return False
    written = text[start:end]
    return written.isalnum() or all(
        sign.isalnum() or sign in " -\xa0‑" or sign in spelling.text for sign in written
    )


def _outside_links(text: str, mentions: list[Mention]) -> list[Mention]:
    kept = []
    # Each run of non-spaces is examined once, however many mentions it holds.
    token_end, is_link = 0, False
    for mention in mentions:
        start, end, _ = mention
        if start >= token_end:
            is_link = False
            if text[start - 1 : start] in _LINK_PUNCTUATION or text[end : end + 1] in _LINK_PUNCTUATION:
                token_start = max(
                    text.rfind(" ", token_end, start), text.rfind("\n", token_end, start), token_end
                )
                rest = _TOKEN.match(text, end)
                token_end = rest.end() if rest else end
                token = text[token_start:token_end]
                # A name such as "H2O.ai" is no link by itself.
                is_link = bool(_LINK.search(_NOT_LINKS.sub("", token))) and (
                    "." not in mention[2].text or bool(_LINK.search(token.replace(text[start:end], "x")))
                )
        if not is_link:
            kept.append(mention)
    return kept
