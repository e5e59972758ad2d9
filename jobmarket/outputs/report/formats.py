"""Numbers, names and links as the page shows them."""

from datetime import date

MISSING = "–"
SYMBOLS = {"USD": "$", "EUR": "€", "GBP": "£", "INR": "₹", "JPY": "¥"}
# Only a plain web address becomes a link. One that is too long is dropped, as half of it is useless.
WEB_LINK = r"(?i)https?://[^\x00-\x1f<>]+"
LONGEST_LINK = 500


def count(number: int, noun: str, plural: str = "") -> str:
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"


def percent(share: float | None) -> str:
    return MISSING if share is None else f"{share:.0%}"


def money(amount: float | None, currency: str) -> str:
    if amount is None:
        return MISSING
    symbol = SYMBOLS.get(currency, f"{currency}\N{NO-BREAK SPACE}")
    if amount >= 999_500:
        return f"{symbol}{amount / 1e6:,.1f}M"
    return f"{symbol}{amount / 1e3:.0f}k" if amount >= 10_000 else f"{symbol}{amount:,.0f}"


def calendar_day(day: date) -> str:
    return f"{day.day} {day:%b %Y}"


def in_words(identifier: str) -> str:
    """`full_time` as "Full time"."""
    return "On-site" if identifier == "onsite" else identifier[:1].upper() + identifier[1:].replace("_", " ")


def shorten(text: str | None, most: int = 120) -> str:
    text = " ".join((text or "").split())
    return text if len(text) <= most else text[: most - 1].rstrip() + "…"
