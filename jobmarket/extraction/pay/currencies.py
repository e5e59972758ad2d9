"""Currencies: their signs, their countries and the size of a wage in each."""

import tomllib
from collections.abc import Sequence
from importlib.resources import files

_TABLE = tomllib.loads((files(__package__) / "currencies.toml").read_text(encoding="utf-8"))

USUAL_WAGE: dict[str, float] = {code: row["wage"] for code, row in _TABLE.items()}
CURRENCY_OF_COUNTRY: dict[str, str] = {
    country: code for code, row in _TABLE.items() for country in row["countries"].split()
}
# Other codes are words too ("try", "pen", "mad"), and count only in capitals.
CODES_IN_ANY_CASE = ("USD", "EUR", "GBP", "CAD", "AUD", "CHF", "INR", "PLN", "VND", "SGD", "SEK")
SIGNS: list[str] = list(dict.fromkeys(sign for row in _TABLE.values() for sign in row["signs"]))

_CURRENCIES_OF_MARK: dict[str, list[str]] = {
    sign.lower(): [code for code, row in _TABLE.items() if sign in row["signs"]] for sign in SIGNS
} | {code.lower(): [code] for code in _TABLE}


def currencies_of(mark: str) -> list[str]:
    """All that a sign, word or code can stand for, the likeliest first."""
    return _CURRENCIES_OF_MARK.get(mark.lower(), [])


def local_currency(countries: Sequence[str]) -> str | None:
    return CURRENCY_OF_COUNTRY.get(countries[0]) if countries else None
