"""Picks the pay out of all the money that a posting mentions."""

import re
from collections.abc import Iterator, Sequence
from enum import IntEnum
from itertools import islice
from typing import NamedTuple

from jobmarket.extraction.pay import cues
from jobmarket.extraction.pay.amounts import bounds_of, currency_of, with_period
from jobmarket.extraction.pay.currencies import USUAL_WAGE, local_currency
from jobmarket.extraction.pay.figures import Figure, money_figures
from jobmarket.extraction.pay.model import Pay, combine
from jobmarket.extraction.pay.periods import units_in

_MOST_FIGURES = 400
_BEFORE, _AFTER, _ABOVE = 240, 80, 400
# A line of a table or list, as against a sentence.
_SHORT = 70
_SENTENCE_END = re.compile(r"(?<![A-Z]\.[A-Z])(?<!\b[a-z]\.[a-z])(?<!approx)[.!?] (?=[A-Z])| [|•] ")
_CODE = re.compile(r"\b[A-Z]{3}\b")
_NAMED_DOLLARS = {
    "canadian dollar": "CAD",
    "us dollar": "USD",
    "u.s. dollar": "USD",
    "australian dollar": "AUD",
}
_RETIREMENT_PLAN = re.compile(r"40[13] ?k", re.IGNORECASE)
_TOTAL = re.compile(r"\btotal (?:\w+ )?(?:comp|package|cash)|\btc\b")


class _Evidence(IntEnum):
    """How sure it is that a figure is pay. Only the figures with the best evidence are used."""

    SHAPE = 1
    TOTAL = 2
    CUE = 3


class _Context(NamedTuple):
    # The rest of the figure's sentence, and the lines above it, nearest first, in lower case.
    before: str
    after: str
    above: list[str]
    is_header: bool
    codes: list[str]


def _context(text: str, figure: Figure, previous_end: int) -> _Context:
    line_before = text[max(0, figure.start - _BEFORE) : figure.start].rpartition("\n")[2]
    line_after = text[figure.end : figure.end + _AFTER].partition("\n")[0]
    before = _SENTENCE_END.split(line_before)[-1]
    after = _SENTENCE_END.split(line_after)[0]
    sentence_start = figure.start - len(before)
    above = text[max(0, sentence_start - _ABOVE) : sentence_start].split("\n")
    above = [line for line in reversed(above) if line.strip()][:3]
    own_words = text[max(sentence_start, previous_end) : figure.start] + " " + re.split(r"\d", after)[0][:30]
    if above and len(before) < _SHORT and len(above[0]) < _SHORT and not re.search(r"\d{3}", above[0]):
        own_words += " " + above[0]
    codes = [code for code in _CODE.findall(own_words) if code in USUAL_WAGE and code != "PHP"]
    codes += [code for name, code in _NAMED_DOLLARS.items() if name in own_words.lower()]
    is_header = "|" in line_before or "|" in line_after
    return _Context(before.lower(), after.lower(), [line.lower() for line in above], is_header, codes)


def _evidence(figure: Figure, context: _Context, follows_pay: bool) -> _Evidence | None:
    after = cues.subject_after(context.after)
    before = cues.subject_before(context.before)
    # "Salary: $90,000 - $120,000 Equity ..." is a list that lost its line breaks.
    if after == "other" and not (before == "pay" and figure.is_range and context.before.endswith(": ")):
        return None
    if "pay" in (before, after):
        is_total = _TOTAL.search(context.before[-50:] + context.after[:12]) and "base" not in context.before
        return _Evidence.TOTAL if is_total else _Evidence.CUE
    if before == "other":
        return None
    if context.is_header and len(context.before) < _SHORT:
        return _Evidence.CUE if figure.marks else _Evidence.SHAPE if figure.is_range else None
    if not figure.marks and not (figure.is_range and len(context.before) < 3):
        return None
    if len(context.before) < _SHORT:
        if follows_pay and figure.is_range:
            return _Evidence.CUE
        labels = (
            cues.subject_before(line) for line in context.above if len(line) < _SHORT or ":" in line[-2:]
        )
        label = next(filter(None, labels), None)
        if label == "pay" and (figure.is_range or len(context.before + context.after) < _SHORT / 2):
            return _Evidence.CUE
        if label == "other" and context.above and cues.subject_before(context.above[0][-_SHORT:]) == "other":
            return None
    if not figure.marks:
        return None
    is_alone = len(context.before) < _SHORT / 2
    if figure.is_range and (is_alone or figure.period_words or "range" in context.before):
        return _Evidence.SHAPE
    return _Evidence.SHAPE if is_alone and figure.period_words else None


def _read(text: str, figure: Figure, context: _Context, countries: Sequence[str]) -> Pay | None:
    bounds = bounds_of(figure, context.before, context.after)
    if not bounds:
        return None
    currency = currency_of(figure, countries, context.codes) or local_currency(countries)
    label = context.above[0] if context.above and len(context.before) < _SHORT else ""
    is_ote = cues.is_on_target(f"{label if len(label) < _SHORT else ''} {context.before}", context.after)
    pay = Pay(*bounds, currency, None, "text", " ".join(text[figure.start : figure.end].split()), is_ote)
    unit = next(iter(units_in(figure.period_words)), None)
    hints = (
        []
        if unit
        else [*units_in(context.before)[::-1], *units_in(context.after[:30]), *units_in(label[-120:])]
    )
    return with_period(pay, unit, hints, countries)


def _is_worth_reading(text: str, figure: Figure) -> bool:
    if figure.marks:
        return True
    is_year = 1900 <= figure.low <= 2100
    return figure.low >= 1000 and not is_year and not _RETIREMENT_PLAN.match(text, figure.start)


def _candidates(text: str, countries: Sequence[str]) -> Iterator[tuple[_Evidence, bool, Pay]]:
    previous_end, pay_end = 0, None
    for figure in islice(money_figures(text), _MOST_FIGURES):
        if not _is_worth_reading(text, figure):
            continue
        context = _context(text, figure, previous_end)
        follows_pay = pay_end is not None and figure.start - pay_end < 2 * _SHORT
        previous_end = figure.end
        evidence = _evidence(figure, context, follows_pay)
        pay = _read(text, figure, context, countries) if evidence else None
        if not evidence or not pay:
            continue
        if not pay.currency and figure.low < 20_000 and not pay.period:
            continue
        # Without a cue, a small sum by the month is more often a perk than a wage.
        if evidence is _Evidence.SHAPE and not (
            pay.period == "year" or (figure.period_words and (figure.is_range or pay.period == "hour"))
        ):
            continue
        if not pay.period and not figure.is_range:
            continue
        if evidence is _Evidence.CUE:
            pay_end = figure.end
        yield evidence, figure.is_range, pay


def ranges_in_prose(text: str, countries: Sequence[str]) -> list[Pay]:
    found = list(_candidates(text, countries))
    best = max((evidence for evidence, _, _ in found), default=None)
    kept = [(is_range, pay) for evidence, is_range, pay in found if evidence is best]
    # Beside a range, a lone amount is a midpoint, an example or a legal minimum.
    with_range = {(pay.currency, pay.is_ote) for is_range, pay in kept if is_range}
    return [pay for is_range, pay in kept if is_range or (pay.currency, pay.is_ote) not in with_range]


def read_prose(text: str, countries: Sequence[str]) -> Pay | None:
    return combine(ranges_in_prose(text, countries), countries)
