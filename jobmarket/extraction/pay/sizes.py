"""What the size of an amount says: whether it can be pay, and for what period."""

from collections.abc import Sequence

from jobmarket.extraction.pay.currencies import USUAL_WAGE, local_currency
from jobmarket.extraction.pay.model import Period

_TIMES_A_YEAR: dict[Period, int] = {"hour": 2080, "day": 260, "week": 52, "month": 12, "year": 1}
HIGH_WAGE_CURRENCIES = {"USD", "EUR", "GBP", "CAD", "AUD", "NZD", "CHF", "SGD"}
# All sizes are shares of the currency's usual yearly wage. Between these bands the period is left open.
_BANDS: dict[Period, tuple[float, float]] = {
    "year": (0.3, 30),
    "month": (0.015, 0.2),
    "hour": (1 / 8000, 1 / 450),
}
_LEAST_PAY, _LEAST_YEARLY_PAY, _LEAST_PAY_ABROAD, _MOST_PAY = 0.1, 0.18, 0.03, 30


def _is_paid_abroad(currency: str | None, countries: Sequence[str]) -> bool:
    """Dollars or euros in a country where wages are lower."""
    return bool(countries) and local_currency(countries) not in HIGH_WAGE_CURRENCIES | {currency}


def period_by_size(low: float, high: float, currency: str | None, countries: Sequence[str]) -> Period | None:
    if currency not in USUAL_WAGE:
        return None
    low, high = low / USUAL_WAGE[currency], high / USUAL_WAGE[currency]
    if "VN" in countries[:1] and 0.002 <= low <= high < 0.3:
        return "month"
    middle = (low * high) ** 0.5
    period = next((period for period, (least, most) in _BANDS.items() if least <= middle <= most), None)
    # A few thousand dollars may as well be a week's pay, or a whole contract's.
    if period == "month" and currency in ("USD", "CAD", "AUD") and not _is_paid_abroad(currency, countries):
        return None
    return period


def can_be_pay(
    low: float, high: float, currency: str | None, period: Period, countries: Sequence[str]
) -> bool:
    if currency not in USUAL_WAGE:
        return True
    share = _TIMES_A_YEAR[period] / USUAL_WAGE[currency]
    least = _LEAST_YEARLY_PAY if period == "year" else _LEAST_PAY
    if currency not in HIGH_WAGE_CURRENCIES or _is_paid_abroad(currency, countries):
        least = _LEAST_PAY_ABROAD
    return low * share >= least / 2 and least <= high * share <= _MOST_PAY
