"""Reads the skills that a posting asks for."""

import re
from collections.abc import Mapping, Sequence
from types import MappingProxyType

from jobmarket.extraction.skills.matcher import Matcher
from jobmarket.extraction.skills.sense import technical_mentions
from jobmarket.extraction.skills.vocabulary import NAME_DROPPING, built_in_spellings, custom_spellings

_LONGEST_COMPANY = 100
_COMPANY_SUFFIX = re.compile(
    r"(?:inc|llc|ltd|gmbh|corp|corporation|co|com|io|ai|hq|se|bv|labs?|technologies|software|systems|computing|data)$"
)
_NOT_PART_OF_NAME = re.compile(r"\(.*|[\W_]")


class SkillReader:
    """`extra` maps a skill's name, new or built in, to its aliases."""

    def __init__(self, extra: Mapping[str, Sequence[str]] = MappingProxyType({})) -> None:
        spellings = (*built_in_spellings(), *custom_spellings(extra))
        self.categories: dict[str, str] = {
            spelling.skill: spelling.category for spelling in spellings if spelling.category != NAME_DROPPING
        }
        self._matcher = Matcher(spellings)
        self._skill_by_name = {_squash(spelling.text): spelling.skill for spelling in spellings}

    def spans(self, text: str) -> list[tuple[int, int, str]]:
        """The start, end and skill of each mention, in order."""
        mentions = technical_mentions(text, self._matcher.mentions(text))
        return [(start, end, spelling.skill) for start, end, spelling in mentions]

    def skills(self, text: str, company: str | None = None) -> tuple[str, ...]:
        """Distinct and sorted. An employer that talks about itself is no demand for its product."""
        spans = self.spans(text)
        if not company:
            return tuple(sorted({skill for _, _, skill in spans}))
        own_skill = self._skill_named_like(company)
        return tuple(
            sorted(
                {
                    skill
                    for start, end, skill in spans
                    if skill != own_skill and not _is_part_of_name(text, start, end, company)
                }
            )
        )

    def _skill_named_like(self, company: str) -> str | None:
        name = _squash(company[:_LONGEST_COMPANY])
        while name and name not in self._skill_by_name:
            name, removed = _COMPANY_SUFFIX.subn("", name)
            if not removed:
                return None
        return self._skill_by_name[name] if name else None


def _squash(name: str) -> str:
    return _NOT_PART_OF_NAME.sub("", name.lower())


def _is_part_of_name(text: str, start: int, end: int, company: str) -> bool:
    """As "Spark" is in "Bright Spark Energy"."""
    offset = company.find(text[start:end], 0, _LONGEST_COMPANY)
    return 0 <= offset <= start and text.startswith(company, start - offset)
