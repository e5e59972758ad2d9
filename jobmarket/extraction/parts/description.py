"""Which part a place in a description belongs to, and the few sentences that are worth a closer look."""

import re
import tomllib
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterator
from functools import cache, cached_property, lru_cache
from pathlib import Path
from typing import NamedTuple

from ahocorasick_rs import AhoCorasick, Implementation

from jobmarket.extraction.parts.headings import LONGEST_HEADING, Part, part_opened_by

# How far a sentence may reach from its keyword, in characters.
_REACH = 200
_MOST_SENTENCES = 60
_PLAIN_PUNCTUATION = {"’": "'", "‑": "-", "–": "-", "—": "-", "\xa0": " "}
_ABBREVIATIONS = ("u.s", "u.s.c", "u.k", "e.g", "i.e", "d.c", " min", "mind", " st")
_TURNS_TO_THE_JOB = re.compile(r" (?:looking for|seeking|hiring an?|this role|you will|you'll) ")

_WELCOME = re.compile(
    r"\b(?:(?P<of_what_follows>ideally|preferably|idealerweise|idéalement|bonus (?:points|if|for)"
    r"|(?:bonus|preferred|desirable|nice.to.haves?|a plus)(?: \w+)? ?(?::|if\b))"
    r"|an? (?:\w+ )?(?:plus|bonus|advantage|asset)\b(?! [a-z]{4})|nice.to.have|not required|von vorteil"
    r"|(?:preferred|desirable|beneficial|advantageous)(?= ?(?:[^\w ]|$|but|and))|wünschenswert"
    r"|(?:un|ein) (?:plus|atout)|lợi thế)"
)
_CLAUSE_BREAK = re.compile(r"[;|()]| - |\bbut (?!not)")
_NEXT_ITEM = re.compile(r", | (?:and|with) (?:an?|experience|knowledge|familiarity) ")
_DEMAND = re.compile(
    r"requir|must|need|strong|proficien|fluen|years|erforderlich|fließend|sehr gut|\bc[12]\b"
)


class Sentence(NamedTuple):
    lowered: str
    start: int
    as_written: str


class Description:
    def __init__(self, text: str) -> None:
        self.text, self.lowered = text, _lower_in_place(text)
        self._starts = [0]
        self.parts: list[Part] = ["untitled"]
        start = 0
        for line in text.split("\n"):
            part = self.parts[-1]
            if 0 < len(line) <= LONGEST_HEADING:
                part = part_opened_by(line, part)
            elif part == "employer" and _TURNS_TO_THE_JOB.search(self.lowered, start, start + len(line)):
                part = "untitled"
            if part != self.parts[-1]:
                self._starts.append(start)
                self.parts.append(part)
            start += len(line) + 1

    def part_at(self, position: int) -> Part:
        """What a clause says of itself, as in "Kafka is a plus", outweighs its heading."""
        for start, end, part in self._clauses:
            if start <= position < end:
                return part
        return self.parts[bisect_right(self._starts, position) - 1]

    def line_at(self, position: int) -> str:
        """Cut short, since a text may be one long line."""
        before = self.lowered[max(position - _REACH, 0) : position].rpartition("\n")[2]
        return before + self.lowered[position : position + _REACH].partition("\n")[0]

    def sentences(self, topic: str) -> Iterator[Sentence]:
        """Those that hold one of the topic's words in keywords.toml."""
        lowered, end, count = self.lowered, 0, 0
        for first, last in self._keywords_found[topic]:
            if first < end:
                continue
            start = max(first - _REACH, 0)
            start = max(start, lowered.rfind("\n", start, first) + 1)
            if (stop := lowered.rfind(". ", start, first)) >= 0 and not lowered.endswith(
                _ABBREVIATIONS, 0, stop
            ):
                start = stop + 2
            end = last + _REACH
            if (stop := lowered.find("\n", last, end)) >= 0:
                end = stop
            if (stop := lowered.find(". ", last, end)) >= 0 and not lowered.endswith(_ABBREVIATIONS, 0, stop):
                end = stop
            yield Sentence(lowered[start:end], start, self.text[start:end])
            count += 1
            if count == _MOST_SENTENCES:
                return

    @cached_property
    def _keywords_found(self) -> dict[str, list[tuple[int, int]]]:
        """For all topics in one pass."""
        automaton, topics = _keywords()
        found = defaultdict(list)
        for keyword, first, last in automaton.find_matches_as_indexes(self.lowered, overlapping=True):
            found[topics[keyword]].append((first, last))
        return found

    @cached_property
    def _clauses(self) -> list[tuple[int, int, Part]]:
        found: list[tuple[int, int, Part]] = [
            (each.start, each.start + len(each.lowered), "legal") for each in self.sentences("legal")
        ]
        for sentence in self.sentences("welcome"):
            for start, end in _welcome_clauses(sentence.lowered):
                found.append((sentence.start + start, sentence.start + end, "welcome"))
        return found


# Skills, place and terms read the same description one after the other.
@lru_cache(maxsize=1)
def split(text: str) -> Description:
    return Description(text)


@lru_cache(maxsize=1024)
def _welcome_clauses(sentence: str) -> list[tuple[int, int]]:
    clauses = []
    for cue in _WELCOME.finditer(sentence):
        before = sentence[: cue.start()]
        if cue["of_what_follows"]:
            end = sentence.find(")" if before.count("(") > before.count(")") else ";", cue.end())
            clauses.append((cue.start(), end if end >= 0 else len(sentence)))
            continue
        # A closed bracket is inside the clause, and "(preferred)" speaks of what stands before it.
        before = re.sub(r"\([^()]*\)", lambda aside: " " * len(aside[0]), before).rstrip("( -")
        start = max((each.end() for each in _CLAUSE_BREAK.finditer(before)), default=0)
        # In "strong SQL, Kafka is a plus" the comma ends a demand. In "Flink, Kafka is a plus" it does not.
        last_item = max((each.start() for each in _NEXT_ITEM.finditer(before, start)), default=start)
        if _DEMAND.search(before, start, last_item):
            start = last_item
        clauses.append((start, cue.end()))
    return clauses


@cache
def _keywords() -> tuple[AhoCorasick, list[str]]:
    """The automaton, and the topic of each of its keywords."""
    listed = tomllib.loads(Path(__file__).with_name("keywords.toml").read_text(encoding="utf-8"))
    topics = [topic for topic, keywords in listed.items() for _ in keywords]
    keywords = [keyword for keywords in listed.values() for keyword in keywords]
    return AhoCorasick(keywords, implementation=Implementation.DFA), topics


def _lower_in_place(text: str) -> str:
    """Lower case with every character at its old position, and without lone surrogates."""
    lowered = text.replace("İ", "i").lower()
    for fancy, plain in _PLAIN_PUNCTUATION.items():
        lowered = lowered.replace(fancy, plain)
    try:
        lowered.encode()
    except UnicodeEncodeError:
        return lowered.encode(errors="replace").decode()
    return lowered
