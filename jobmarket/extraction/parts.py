"""Splits a description into its parts, so that a fact is read only where it can be stated."""

import re
from bisect import bisect_right
from functools import lru_cache
from typing import Literal, cast

from jobmarket.extraction.sentences import lower_in_place

Part = Literal["employer", "job", "required", "welcome", "benefits", "legal"]

_HEADING = re.compile(
    r"\W*(?:(?P<welcome>(?:preferred|nice.to.have|bonus points|desirable))"
    r"|(?P<required>(?:minimum |basic )?(?:requirements|qualifications)|who you are|about you|what you bring)"
    r"|(?P<benefits>benefits|perks|what we offer)|(?P<job>about the (?:role|job)|responsibilities))"
)
_LONGEST_HEADING = 60


class Description:
    def __init__(self, text: str) -> None:
        self.lowered = lower_in_place(text)
        self._starts, self._parts = [0], [cast(Part, "job")]
        start = 0
        for line in self.lowered.split("\n"):
            if len(line) <= _LONGEST_HEADING and (heading := _HEADING.match(line)):
                self._starts.append(start)
                self._parts.append(cast(Part, heading.lastgroup))
            start += len(line) + 1

    def part_at(self, position: int) -> Part:
        return self._parts[bisect_right(self._starts, position) - 1]


@lru_cache(maxsize=1)
def split(text: str) -> Description:
    return Description(text)
