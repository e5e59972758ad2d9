"""A row's pay, as the entries of `stated_pay`."""

import re
import unicodedata
from collections.abc import Iterable, Mapping

from jobmarket.extraction.pay.currencies import currencies_of
from jobmarket.extraction.pay.figures import all_figures
from jobmarket.extraction.pay.periods import units_in
from jobmarket.ingest.spreadsheets.cells import Cell, CellError
from jobmarket.ingest.spreadsheets.columns import PAY_FIELDS

SPACING = re.compile(r"(?<=\d)[\s'’](?=\d{3})")
# One figure, with a currency on either side at most.
AMOUNT = re.compile(r"([^\d\s.,-]{0,4}) ?(\d[\d.,]*(?:[eE]\+?\d\d?)?) ?([kK]\b)? ?([^\d\s]{0,4})")
THOUSANDS = re.compile(r"[1-9]\d{0,2}([.,])(?:\d{2,3}\1)*\d{3}")
CURRENCY_WORD = re.compile(r"[A-Z]{0,2}\$|\b[A-Z]{3}\b|[^\w\s]")
# "Salary (k€)", "Pay in kEUR", "Gehalt (TEUR)", "Salary ($000s)"
IN_THOUSANDS = re.compile(
    r"\b(?:[kK]|[kKT](?=[A-Z]{3}\b|€))(?=[A-Z]{3}\b|\b)|(?i:\b(?:thousands?|tsd|tausend)\b)|\b(?:1[,.]?)?000s?\b"
)
# Under such a heading, a figure this large may have been typed in full.
LARGEST_IN_THOUSANDS = 10_000


def decimal_marks(cells: Iterable[Cell]) -> set[str]:
    """The marks that a table's amounts show to be decimal, which tells 28.125 from 28,125."""
    amounts = (_split(cell) for cell in cells if cell.value is None)
    return {end[1] for amount in amounts if amount and (end := re.search(r"([.,])\d\d?$", amount[2]))}


def read_pay(
    cells: Mapping[str, Cell], headings: Mapping[str, Cell], decimals: set[str], home_currency: str
) -> list[dict[str, object]]:
    used = [field for field in PAY_FIELDS[1:] if cells.get(field)] or (["pay"] if cells.get("pay") else [])
    if not used:
        return []
    heading, is_in_thousands = IN_THOUSANDS.subn(" ", headings[used[0]].line)
    cell = cells[used[0]]
    period = cells.get("period", Cell()).line or next(iter(units_in(heading.lower())), None)
    # In "[$€-407]", the dollar sign is only syntax.
    beside = _currency_in(cell.number_format.replace("[$", " ")) or _currency_in(heading)
    named = unicodedata.normalize("NFKC", cells.get("currency", Cell()).line).rstrip(".").upper()
    currency = named or beside or home_currency
    if used == ["pay"] and not _split(cell):
        text = re.sub(r"(?<![\d.,])\d{1,3}(?:[.,]\d)?(?![\d.,]| ?[kK%])", r"\g<0>k", cell.line)
        return [{"text": _completed(text if is_in_thousands else cell.line, currency, period)}]
    amounts = {field: (_thousands if is_in_thousands else _amount)(cells[field], decimals) for field in used}
    marks = (found[1] or found[4] for field in used if (found := _split(cells[field])))
    mark = next(filter(None, marks), None)
    if mark and currency not in currencies_of(mark):
        currency = mark
    low, high = (amounts.get(field, amounts.get("pay")) for field in PAY_FIELDS[1:])
    return [{"min": low, "max": high, "currency": currency, "period": period, "label": None}]


def _split(cell: Cell) -> re.Match[str] | None:
    found = AMOUNT.fullmatch(SPACING.sub("", unicodedata.normalize("NFKC", cell.line)))
    return found if found and all(currencies_of(mark) for mark in (found[1], found[4]) if mark) else None


def _amount(cell: Cell, decimals: set[str]) -> float:
    if isinstance(cell.value, float) and cell.value >= 0:
        return cell.value
    if found := _split(cell):
        digits, scale = found[2], 1000 if found[3] else 1
        if (grouped := THOUSANDS.fullmatch(digits)) and (
            decimals != {grouped[1]} or digits.count(grouped[1]) > 1
        ):
            return float(digits.replace(grouped[1], "")) * scale
        if parts := re.fullmatch(r"(\d+|[\d.]+(?=,)|[\d,]+(?=\.))(?:[.,](\d+))?([eE].+)?", digits):
            return float(f"{re.sub('[.,]', '', parts[1])}.{parts[2] or 0}{parts[3] or ''}") * scale
    raise CellError(f"{cell.quoted} is not an amount")


def _thousands(cell: Cell, decimals: set[str]) -> float:
    amount = _amount(cell, decimals)
    if (found := _split(cell)) and found[3]:
        return amount
    if amount >= LARGEST_IN_THOUSANDS:
        raise CellError(f"{cell.quoted} may be the whole amount, though its heading says thousands")
    return amount * 1000


def _currency_in(text: str) -> str | None:
    return next((word for word in CURRENCY_WORD.findall(text) if currencies_of(word)), None)


def _completed(text: str, currency: str, period: str | None) -> str:
    """Free text, with what the table says around it and the text itself does not."""
    figures = list(all_figures(text[:200]))
    if not figures:
        return text
    if not any(figure.marks for figure in figures) and not _currency_in(text):
        text = f"{text[: figures[0].start]}{currency} {text[figures[0].start :]}"
    if period and not units_in(text.lower()):
        text += f" per {period}" if period in ("hour", "day", "week", "month", "year") else f" {period}"
    return text
