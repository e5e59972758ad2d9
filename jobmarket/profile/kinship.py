"""Skills that imply others, stand in for others, or do not count."""

import tomllib
from collections.abc import Collection
from pathlib import Path

_FILE = tomllib.loads(Path(__file__).with_name("kinship.toml").read_text("utf-8"))
EVERYDAY: list[str] = _FILE["everyday"].split(", ")
SUBSTITUTES: list[list[str]] = [line.split(", ") for line in _FILE["substitutes"]]
FAMILIES = {skill: group[0] for group in SUBSTITUTES for skill in group}
IMPLIED: dict[str, list[str]] = {skill: line.split(", ") for skill, line in _FILE["implied"].items()}


def implied_by(skills: Collection[str]) -> set[str]:
    held = set(skills)
    for skill, signs in IMPLIED.items():
        if not held.isdisjoint(signs):
            held.add(skill)
    return held - set(skills)


def stand_ins(skills: Collection[str]) -> dict[str, list[str]]:
    """Each skill that is not among these, with those of them that are near it."""
    return {
        skill: held
        for group in SUBSTITUTES
        if (held := [skill for skill in group if skill in skills])
        for skill in group
        if skill not in skills
    }
