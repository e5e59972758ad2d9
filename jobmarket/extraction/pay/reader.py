"""The two questions that other modules ask."""

import re
from collections.abc import Sequence

from jobmarket.extraction.pay import cues
from jobmarket.extraction.pay.figures import all_figures
from jobmarket.extraction.pay.model import Pay
from jobmarket.extraction.pay.prose import read_prose
from jobmarket.extraction.pay.stated import read_stated

_LONGEST_SEGMENT = 200
_PAY_WITHOUT_FIGURES = re.compile(
    r"(?:(?:competitive|market|top|good|base) )?(?:salary|pay|comp|compensation|equity)"
    r"(?: ?(?:[+&:,]|and\b|plus\b).*)?|competitive|doe"
)


def read_pay(stated_pay: str | None, text: str, countries: Sequence[str]) -> Pay | None:
    """The employer's fields (a JSON list) if they hold pay, else what the title and description say."""
    stated = read_stated(stated_pay, text, countries) if stated_pay else None
    return stated or read_prose(text, countries)


def looks_like_pay(segment: str) -> bool:
    """Whether one part of a header such as "Acme | Data Engineer | $150-190k" is about the pay."""
    segment = segment[:_LONGEST_SEGMENT].strip()
    for figure in all_figures(segment):
        before, after = segment[: figure.start].lower(), segment[figure.end :].lower()
        if "other" in (cues.subject_before(before), cues.subject_after(after)):
            continue
        if figure.marks == ("PHP",) and figure.low < 100:
            continue  # A version of the language.
        if figure.marks and (figure.low < 1e6 or figure.marks[0] not in "$€£"):
            return True
        is_yearly_size = 20_000 <= figure.low < 1e6 and figure.low != 401_000
        if is_yearly_size and (figure.is_range or not before or cues.names_pay(before)):
            return True
    return bool(_PAY_WITHOUT_FIGURES.fullmatch(segment.lower()))
