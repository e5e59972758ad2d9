"""Picks the pay out of all the money that a posting mentions."""

import re
from collections.abc import Iterator, Sequence
from enum import IntEnum
from itertools import islice
from typing import NamedTuple

from jobmarket.extraction.pay import cues
from jobmarket.extraction.pay.amounts import bounds_of, currency_of, with_period
from jobmarket.extraction.pay.context import SHORT, Context, context_of
from jobmarket.extraction.pay.currencies import USUAL_WAGE, currencies_of, local_currency
from jobmarket.extraction.pay.figures import Figure, money_figures
from jobmarket.extraction.pay.model import Pay, combine
from jobmarket.extraction.pay.periods import units_in
from jobmarket.extraction.pay.sizes import HIGH_WAGE_CURRENCIES

_MOST_FIGURES = 400
# In usual wages. A lone sum above this is a boast or a business figure.
_LARGEST_LONE_AMOUNT = 10
_RETIREMENT_PLAN = re.compile(r"40[13] ?k", re.IGNORECASE)
_TOTAL = re.compile(r"\btotal (?:\w+ )?(?:comp|package|cash)|\btc\b")
_WHOLE_PACKAGE = re.compile(r"\b(?:comp|compensation|earnings?|package)\b")
_SALARY = re.compile(r"\b(?:base|salary|pay)\b")
_WAGE_LABEL = re.compile(r"\W*(?:(?:budget|stipend) ?[:-] ?)?")
_NAIRA = re.compile(r"\bN(?=\d+[,k\d])")
_SET_OFF = re.compile(r"(?:[-–—:,] |\()\Z")


class _Evidence(IntEnum):
    """How sure it is that a figure is base pay. Only the figures with the best evidence are used."""

    SHAPE = 1
    TOTAL = 2
    CUE = 3


class _Candidate(NamedTuple):
    pay: Pay
    evidence: _Evidence
    is_range: bool
    context: Context


def _evidence(figure: Figure, context: Context, follows_pay: bool) -> _Evidence | None:
    after = cues.subject_after(context.after)
    before = cues.subject_before(context.before)
    # "Salary: $90,000 - $120,000 Equity ..." is a list that lost its line breaks.
    if after == "other" and not (before == "pay" and figure.is_range and context.before.endswith(": ")):
        return None
    is_announced = figure.is_range and context.before.endswith((": ", " is "))
    if not (figure.period_words or is_announced) and (
        cues.mentions_piece_rate(context.before) or (not figure.marks and cues.counts_things(context.after))
    ):
        return None
    if "pay" in (before, after):
        is_total = _TOTAL.search(context.before[-50:] + context.after[:12]) and "base" not in context.before
        return _Evidence.TOTAL if is_total else _Evidence.CUE
    if _is_plainly_a_wage(figure, context):
        return _Evidence.TOTAL
    if before == "other":
        return None
    if context.is_header and len(context.before) < SHORT:
        return _Evidence.CUE if figure.marks else _Evidence.SHAPE if figure.is_range else None
    if cues.has_extras(context.after) and (figure.marks or figure.is_range):
        return _Evidence.CUE if figure.is_range else _Evidence.SHAPE
    if not figure.marks and not (figure.is_range and len(context.before) < 3):
        return None
    if len(context.before) < SHORT:
        heading = _heading(context)
        if (
            heading == "other"
            and len(context.above[0]) < SHORT / 2
            and not re.search(r"\d", context.above[0])
        ):
            return None
        if follows_pay and figure.is_range:
            return _Evidence.CUE
        is_bare = len(context.before + context.after) < SHORT / 2
        if heading == "pay" and (figure.is_range or figure.period_words or is_bare):
            return _Evidence.CUE
    return _Evidence.SHAPE if _has_shape_of_pay(figure, context) else None


def _is_plainly_a_wage(figure: Figure, context: Context) -> bool:
    """A line that opens with a sum and its period. Where wages are low, "Budget:" may stand before it."""
    is_local = figure.marks and not HIGH_WAGE_CURRENCIES.intersection(currencies_of(figure.marks[0]))
    return bool(is_local and figure.period_words and _WAGE_LABEL.fullmatch(context.before))


def _heading(context: Context) -> cues.Subject | None:
    for line in context.above:
        if len(line) >= SHORT and ":" not in line[-2:]:
            continue
        if subject := cues.subject_before(line):
            # "Salary and equity" heads both.
            return "pay" if cues.names_pay(line) and not re.search(r"\d", line) else subject
    return None


def _has_shape_of_pay(figure: Figure, context: Context) -> bool:
    is_alone = len(context.before) < SHORT / 2
    if not figure.marks:
        return False
    if not figure.is_range:
        is_whole_line = not context.before and not context.after
        return bool((is_alone and figure.period_words) or (is_whole_line and figure.has_plus))
    is_set_off = _SET_OFF.search(context.before[-2:]) and figure.high <= 3 * figure.low
    return bool(is_alone or is_set_off or figure.period_words or "range" in context.before)


def _read(text: str, figure: Figure, context: Context, countries: Sequence[str]) -> Pay | None:
    bounds = bounds_of(figure, context.before, context.after)
    if not bounds:
        return None
    currency = currency_of(figure, countries, context.codes) or local_currency(countries)
    label = context.above[0] if context.above and len(context.before) < SHORT else ""
    is_label = len(label) < SHORT and not re.search(r"\d{2}", label)
    is_ote = cues.is_on_target(f"{label if is_label else ''} {context.before}", context.after)
    words = " ".join(text[figure.start : figure.end].split())
    pay = Pay(*bounds, currency, None, "text", words if "(" in words else words.replace(")", ""), is_ote)
    unit = next(iter(units_in(figure.period_words)), None)
    nearby = [] if unit else [*units_in(context.before)[::-1], *units_in(context.after[:30])]
    # The line above gives the period only if it heads the pay, not if it is about something else.
    is_heading = cues.names_pay(label) or label.endswith(":") or label.count(" ") < 3
    return with_period(pay, unit, [*nearby, *units_in(label[-120:] if is_heading else "")], countries)


def _is_worth_reading(text: str, figure: Figure) -> bool:
    if figure.marks:
        return True
    is_year = 1900 <= figure.low <= 2100
    return figure.low >= 1000 and not is_year and not _RETIREMENT_PLAN.match(text, figure.start)


def _is_convincing(pay: Pay, figure: Figure, evidence: _Evidence) -> bool:
    if not pay.period and (not figure.is_range or (not pay.currency and figure.low < 20_000)):
        return False
    if not figure.is_range and figure.low > _LARGEST_LONE_AMOUNT * USUAL_WAGE.get(pay.currency or "", 1e9):
        return False
    if evidence is not _Evidence.SHAPE or pay.period == "year":
        return True
    # Without a cue, a lone sum by the month is more often a perk than a wage.
    return bool(figure.period_words) and (figure.is_range or pay.period == "hour")


def _candidates(text: str, countries: Sequence[str]) -> Iterator[_Candidate]:
    previous_end, pay_end = 0, None
    for figure in islice(money_figures(text), _MOST_FIGURES):
        if not _is_worth_reading(text, figure):
            continue
        context = context_of(text, figure, previous_end)
        follows_pay = pay_end is not None and figure.start - pay_end < 2 * SHORT
        previous_end = figure.end
        evidence = _evidence(figure, context, follows_pay)
        pay = _read(text, figure, context, countries) if evidence else None
        if evidence and pay and _is_convincing(pay, figure, evidence):
            if evidence is _Evidence.CUE:
                pay_end = figure.end
            yield _Candidate(pay, evidence, figure.is_range, context)


def _without_packages(found: list[_Candidate]) -> list[_Candidate]:
    """Beside a range called "base", a range called "compensation" has the bonus in it."""
    if not any(one.is_range and "base" in one.context.before for one in found):
        return found
    return [
        one
        for one in found
        if not _WHOLE_PACKAGE.search(one.context.before)
        or _SALARY.search(one.context.before + one.context.after[:12])
    ] or found


def _without_lone_amounts(found: list[_Candidate]) -> list[_Candidate]:
    """Beside a range, a lone amount is a midpoint or a legal minimum, unless it is the rate for something."""
    with_range = {(one.pay.currency, one.pay.is_ote) for one in found if one.is_range}
    return [
        one
        for one in found
        if one.is_range
        or (one.pay.currency, one.pay.is_ote) not in with_range
        or (one.context.after.startswith(" for ") and units_in(one.pay.words.lower()))
    ]


def ranges_in_prose(text: str, countries: Sequence[str]) -> list[Pay]:
    found = list(_candidates(_NAIRA.sub("₦", text) if "NG" in countries else text, countries))
    best = max((one.evidence for one in found), default=None)
    surest = [one for one in found if one.evidence is best]
    return [one.pay for one in _without_lone_amounts(_without_packages(surest))]


def read_prose(text: str, countries: Sequence[str]) -> Pay | None:
    return combine(ranges_in_prose(text, countries), countries)
