"""Reads the pay fields that a source sends apart from the description."""

import json
from collections.abc import Callable, Iterator, Sequence
from functools import cache
from typing import Any

from jobmarket.extraction.pay import cues
from jobmarket.extraction.pay.amounts import bounds_of, currency_of, with_period
from jobmarket.extraction.pay.currencies import currencies_of, local_currency
from jobmarket.extraction.pay.figures import all_figures
from jobmarket.extraction.pay.model import Pay, combine
from jobmarket.extraction.pay.periods import unit_of_field, units_in
from jobmarket.extraction.pay.prose import ranges_in_prose
from jobmarket.extraction.pay.sizes import period_by_size

_MOST_ENTRIES, _LONGEST_FIELD, _LARGEST_AMOUNT = 100, 200, 1e12


def read_stated(stated_pay: str, text: str, countries: Sequence[str]) -> Pay | None:
    try:
        entries = json.loads(stated_pay)
    except (ValueError, RecursionError):
        return None
    if not isinstance(entries, list):
        return None
    # Most fields are complete, and then the prose is never read.
    prose = cache(lambda: ranges_in_prose(text, countries))
    ranges: list[Pay] = []
    for entry in entries[:_MOST_ENTRIES]:
        if not isinstance(entry, dict):
            continue
        if field := _string(entry.get("text")):
            ranges += _read_free_text(field, countries)
        elif pay := _read_fields(entry, prose, countries):
            ranges.append(pay)
    return combine(ranges, countries)


def _string(value: object) -> str:
    if not isinstance(value, str):
        return ""
    return " ".join(value[:_LONGEST_FIELD].encode(errors="replace").decode().split())


def _amount(value: object) -> float | None:
    if isinstance(value, bool) or not isinstance(value, int | float | str):
        return None
    try:
        amount = float(value)
    except (ValueError, OverflowError):
        return None
    return amount if 0 < amount < _LARGEST_AMOUNT else None


def _currency(field: str, countries: Sequence[str]) -> str | None:
    if options := currencies_of(field):
        local = local_currency(countries)
        return local if local in options else options[0]
    return field.upper() if len(field) == 3 and field.isascii() and field.isalpha() else None


def _read_fields(
    entry: dict[str, Any], prose: Callable[[], list[Pay]], countries: Sequence[str]
) -> Pay | None:
    low, high = _amount(entry.get("min")), _amount(entry.get("max"))
    if low and high and low > high:
        low, high = high, low
    bounds = [bound for bound in (low, high) if bound]
    label, period_field = _string(entry.get("label")), _string(entry.get("period"))
    if not bounds or (cues.subject_before(label.lower()) == "other" and not cues.names_pay(label.lower())):
        return None
    stated_currency = _currency(_string(entry.get("currency")), countries)
    amounts = " - ".join(f"{bound:,.2f}".removesuffix(".00") for bound in bounds)
    words = " ".join(
        filter(None, [label and f"{label.rstrip(':')}:", amounts, stated_currency, period_field])
    )
    unit = unit_of_field(period_field)
    hints = units_in(label.lower())
    currency = stated_currency or next((word for word in label.split() if _is_code(word)), "").strip("():")
    by_size = period_by_size(bounds[0], bounds[-1], currency, countries)
    if not currency or not (unit or hints or by_size == "year"):
        same = next((pay for pay in prose() if {pay.minimum, pay.maximum} & set(bounds)), None)
        if same:
            currency = currency or same.currency or ""
            hints += [same.period] if same.period else []
    # The boards that leave the currency out mean US dollars.
    pay = Pay(low, high, currency or "USD", None, "structured", words, cues.is_on_target(label.lower()))
    settled = with_period(pay, unit, hints, countries)
    if unit and not settled:
        # Employers leave the form's "per year" beside an hourly rate, and the other way round.
        return with_period(pay, None, [], countries) if by_size in ("year", "hour") else None
    if settled and not (currency or unit or hints) and settled.period != "year":
        return None
    return settled


def _is_code(word: str) -> bool:
    code = word.strip("():")
    return currencies_of(code) == [code]


def _read_free_text(field: str, countries: Sequence[str]) -> Iterator[Pay]:
    previous_end = 0
    for figure in all_figures(field):
        before, after = field[previous_end : figure.start].lower(), field[figure.end :].lower()
        is_first, previous_end = previous_end == 0, figure.end
        bounds = bounds_of(figure, before, after)
        is_extra = not is_first and (not figure.marks or before.strip() in ("+", "plus"))
        if not bounds or is_extra or after.lstrip().startswith("%"):
            continue
        if "other" in (cues.subject_before(before), cues.subject_after(after)):
            continue
        codes = [word.strip("():") for word in field.split() if _is_code(word)]
        currency = currency_of(figure, countries, codes) or local_currency(countries)
        pay = Pay(*bounds, currency, None, "structured", field, cues.is_on_target(before, after))
        unit = next(iter(units_in(figure.period_words)), None)
        settled = with_period(pay, unit, units_in(field.lower()), countries)
        if settled and (figure.marks or unit or figure.low >= 1000):
            yield settled
