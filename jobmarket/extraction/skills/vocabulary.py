"""The skills and their spellings."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from enum import Enum
from functools import cache
from pathlib import Path

NAME_DROPPING = "name_dropping"


class Needs(Enum):
    """What it takes for a spelling to count, by its mark in the vocabulary."""

    NOTHING = ""
    CAPITAL = "^"
    NEIGHBOURS = "?"


@dataclass(frozen=True, slots=True)
class Spelling:
    text: str
    skill: str
    category: str
    needs: Needs = Needs.NOTHING


@cache
def built_in_spellings() -> tuple[Spelling, ...]:
    spellings = []
    category = ""
    for line in Path(__file__).with_name("vocabulary.txt").read_text(encoding="utf-8").splitlines():
        if line.startswith("["):
            category = line.strip("[]")
        elif line and not line.startswith("#"):
            entries = line.split(", ")
            for entry in entries:
                needs = Needs(entry[0]) if entry[0] in "^?" else Needs.NOTHING
                spellings.append(Spelling(entry.lstrip("^?"), entries[0].lstrip("^?"), category, needs))
    return tuple(spellings)


def custom_spellings(extra: Mapping[str, Sequence[str]]) -> Iterator[Spelling]:
    built_in = {spelling.skill.lower(): spelling for spelling in built_in_spellings()}
    for name, aliases in extra.items():
        known = built_in.get(name.strip().lower())
        skill, category = (known.skill, known.category) if known else (name.strip(), "custom")
        for alias in (name, *aliases):
            text = " ".join(alias.split())
            # Repeating the name "Go" must not make every "go" a skill.
            if text and not (known and text.lower() == skill.lower()):
                yield Spelling(text, skill, category)
