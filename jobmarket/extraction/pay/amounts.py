"""Settles the bounds, currency and period of a figure that is taken for pay."""

from collections.abc import Sequence

from jobmarket.extraction.pay import cues
from jobmarket.extraction.pay.currencies import CURRENCY_OF_COUNTRY, currencies_of
from jobmarket.extraction.pay.figures import Figure
from jobmarket.extraction.pay.model import Pay, Period
from jobmarket.extraction.pay.periods import period_of, units_in
from jobmarket.extraction.pay.sizes import can_be_pay, period_by_size

_WIDEST_RANGE = 20
_OPEN_PERIODS: tuple[Period, ...] = ("day", "month", "year")


def currency_of(figure: Figure, countries: Sequence[str], named_nearby: Sequence[str] = ()) -> str | None:
    """A sign that several currencies share follows a code nearby, then the posting's country."""
    options = min(filter(None, map(currencies_of, figure.marks)), key=len, default=None)
    if not options:
        return next(iter(named_nearby), None)
    local = [CURRENCY_OF_COUNTRY.get(country, "") for country in countries]
    # A job that is also open in the US quotes US dollars.
    likely = [*named_nearby, *(["USD"] if "US" in countries else []), *local[:1]]
    currency = next((code for code in likely if code in options), options[0])
    if currency != "USD" and options[0] == "USD" and currency not in named_nearby:
        return "USD" if _is_too_small_for_pesos(figure, currency, countries) else currency
    return currency


def _is_too_small_for_pesos(figure: Figure, currency: str, countries: Sequence[str]) -> bool:
    """Foreign employers write "$" for US dollars in peso countries too."""
    if "pesos" in figure.marks or currency not in currencies_of("pesos"):
        return False
    unit = next(iter(units_in(figure.period_words)), "month")
    return not can_be_pay(figure.low / 3, figure.high / 3, currency, period_of(unit)[0], countries)


def with_period(pay: Pay, unit: str | None, hints: Sequence[str], countries: Sequence[str]) -> Pay | None:
    """The unit that is stated, else the first hint that fits, else by size. None if it can't be pay."""
    bounds = [bound for bound in (pay.minimum, pay.maximum) if bound]
    low, high = bounds[0], bounds[-1]
    for candidate in [unit] if unit else hints:
        period, factor = period_of(candidate)
        if can_be_pay(low * factor, high * factor, pay.currency, period, countries):
            return pay._replace(
                minimum=pay.minimum and pay.minimum * factor,
                maximum=pay.maximum and pay.maximum * factor,
                period=period,
            )
    if unit:
        return None
    if by_size := period_by_size(low, high, pay.currency, countries):
        return pay._replace(period=by_size)
    fits = any(can_be_pay(low, high, pay.currency, period, countries) for period in _OPEN_PERIODS)
    return pay if fits else None


def bounds_of(figure: Figure, before: str, after: str) -> tuple[float | None, float | None] | None:
    if cues.is_piece_rate(after):
        return None
    if figure.is_range:
        is_sound = 0 < figure.low <= figure.high <= figure.low * _WIDEST_RANGE
        return (figure.low, figure.high) if is_sound else None
    if not figure.low:
        return None
    if cues.is_ceiling(before):
        return None, figure.high
    is_open = figure.has_plus or after.startswith("+") or cues.is_floor(before, after)
    return figure.low, None if is_open else figure.high
