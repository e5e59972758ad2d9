"""Picks the few sentences of a description that are worth running a regular expression on."""

from collections.abc import Iterator
from functools import lru_cache

from ahocorasick_rs import AhoCorasick, Implementation, MatchKind

# How far a sentence may reach from its keyword, in characters.
_REACH = 200
_MOST_SENTENCES = 60
_PLAIN_PUNCTUATION = {"’": "'", "‑": "-", "–": "-", "—": "-", "\xa0": " "}


# Place and terms read the same description one after the other.
@lru_cache(maxsize=1)
def lower_in_place(text: str) -> str:
    """Lower case with every character at its old position, and without lone surrogates."""
    lowered = text.replace("İ", "i").lower()
    for fancy, plain in _PLAIN_PUNCTUATION.items():
        lowered = lowered.replace(fancy, plain)
    try:
        lowered.encode()
    except UnicodeEncodeError:
        return lowered.encode(errors="replace").decode()
    return lowered


class SentenceFinder:
    def __init__(self, keywords: list[str]) -> None:
        self._automaton = AhoCorasick(keywords, MatchKind.LeftmostFirst, implementation=Implementation.DFA)

    def spans(self, lowered: str) -> Iterator[tuple[int, int]]:
        """Where each sentence that holds a keyword starts and ends."""
        end = count = 0
        for _, first, last in self._automaton.find_matches_as_indexes(lowered):
            if first < end:
                continue
            start = max(first - _REACH, 0)
            start = max(start, lowered.rfind("\n", start, first) + 1)
            if (stop := lowered.rfind(". ", start, first)) >= 0 and not _ends_abbreviation(lowered, stop):
                start = stop + 2
            end = last + _REACH
            if (stop := lowered.find("\n", last, end)) >= 0:
                end = stop
            if (stop := lowered.find(". ", last, end)) >= 0 and not _ends_abbreviation(lowered, stop):
                end = stop
            yield start, end
            count += 1
            if count == _MOST_SENTENCES:
                return


def _ends_abbreviation(lowered: str, dot: int) -> bool:
    return lowered.endswith(("u.s", "u.k", "e.g", "i.e", "d.c", " min", " mind", " st"), 0, dot)
