"""The result, and how several ranges become one."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from jobmarket.extraction.pay.currencies import CURRENCY_OF_COUNTRY

Period = Literal["hour", "day", "week", "month", "year"]

_MOST_QUOTES = 4


class Pay(NamedTuple):
    minimum: float | None
    maximum: float | None
    currency: str | None
    period: Period | None
    origin: Literal["structured", "text"]
    # The few words or fields that were read.
    words: str
    # On-target earnings: commission is included.
    is_ote: bool = False


def combine(ranges: Sequence[Pay], countries: Sequence[str]) -> Pay | None:
    """The span of the ranges in one currency and period: the country's currency first, then base pay."""
    if not ranges:
        return None
    offered = {pay.currency for pay in ranges}
    local = (CURRENCY_OF_COUNTRY.get(country) for country in countries)
    currency = next((code for code in local if code and code in offered), ranges[0].currency)
    ranges = [pay for pay in ranges if pay.currency == currency]
    ranges = [pay for pay in ranges if not pay.is_ote] or ranges
    period = next((pay.period for pay in ranges if pay.period), None)
    ranges = [pay for pay in ranges if pay.period == period]
    bounds = [bound for pay in ranges for bound in (pay.minimum, pay.maximum) if bound is not None]
    return ranges[0]._replace(
        minimum=min(bounds) if any(pay.minimum for pay in ranges) else None,
        maximum=max(bounds) if any(pay.maximum for pay in ranges) else None,
        words="; ".join(list(dict.fromkeys(pay.words for pay in ranges))[:_MOST_QUOTES]),
    )
