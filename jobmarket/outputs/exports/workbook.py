"""Writing the Excel workbook, within Excel's limits."""

import math
from collections import Counter
from datetime import UTC, date, datetime
from decimal import Decimal
from pathlib import Path
from tempfile import TemporaryDirectory
from urllib.parse import quote
from zoneinfo import ZoneInfo

import duckdb
from xlsxwriter import Workbook
from xlsxwriter.exceptions import FileCreateError
from xlsxwriter.format import Format

from jobmarket.outputs.exports.marts import SIMULATED_NOTICE, Mart, is_simulated, stream_rows
from jobmarket.outputs.exports.text import xml_text
from jobmarket.outputs.exports.workbook_sheets import MOMENT, SHEETS, Sheet, sheet_of
from jobmarket.outputs.words import counted, web_address

MOST_ROWS = 1_048_575  # Under the headings.
MOST_LINKS = 65_530
LONGEST_LINK = 2_079
LONGEST_TEXT = 32_767
YEARS = range(1901, 9999)

_HEADING = {"bold": True, "font_color": "white", "bg_color": "#1F3A5F", "text_wrap": True, "valign": "top"}


class _SheetWriter:
    """Writes each value as its own type, never as a formula, and counts what did not fit."""

    def __init__(self, book: Workbook, name: str, timezone: str) -> None:
        self.sheet = book.add_worksheet(name)
        self._zone = ZoneInfo(timezone)
        self._links = 0
        self.losses: Counter[str] = Counter()

    def write(self, row: int, column: int, value: object, style: Format) -> None:
        if isinstance(value, bool):
            self.sheet.write_string(row, column, "yes" if value else "no")
        elif isinstance(value, int | float | Decimal):
            if math.isfinite(value):
                self.sheet.write_number(row, column, value, style)
        elif isinstance(value, datetime) and value.year in YEARS:
            local = value.replace(tzinfo=UTC).astimezone(self._zone)
            self.sheet.write_datetime(row, column, local.replace(tzinfo=None, microsecond=0), style)
        elif isinstance(value, date) and value.year in YEARS:
            self.sheet.write_datetime(row, column, value, style)
        elif value:
            self.sheet.write_string(row, column, self._fitted(str(value)), style)

    def write_link(self, row: int, column: int, url: str, style: Format) -> None:
        if address := web_address(xml_text(url)):
            if self._links < MOST_LINKS and len(quote(address, safe="%/:?&=#")) <= LONGEST_LINK:
                self._links += 1
                # XlsxWriter knows a scheme in lower case only.
                scheme, _, rest = address.partition(":")
                self.sheet.write_url(row, column, f"{scheme.lower()}:{rest}")
                return
            self.losses["links left as text"] += 1
        self.write(row, column, url, style)

    def _fitted(self, text: str) -> str:
        text = xml_text(text)
        if text.startswith("<r>"):
            # XlsxWriter takes <r>...</r> for its own rich text, and would write it as raw XML.
            text = " " + text
        # Excel counts an emoji as two characters.
        units = text.encode("utf-16-le")
        if len(units) <= 2 * LONGEST_TEXT:
            return text
        self.losses["cells cut short"] += 1
        return units[: 2 * (LONGEST_TEXT - 1)].decode("utf-16-le", errors="ignore") + "…"


def write_workbook(published: duckdb.DuckDBPyConnection, path: Path, timezone: str) -> str:
    counts, losses = _write(published, SHEETS, path, timezone)
    return f"{counted(counts[0], 'watched job')} of {counts[1]:,} open, in {len(SHEETS) + 1} sheets{losses}"


def write_one_sheet(published: duckdb.DuckDBPyConnection, mart: Mart, path: Path, timezone: str) -> str:
    [count], losses = _write(published, [sheet_of(mart)], path, timezone)
    return f"{counted(count, 'row')} of {mart.name}{losses}"


def _write(
    published: duckdb.DuckDBPyConnection, sheets: list[Sheet], path: Path, timezone: str
) -> tuple[list[int], str]:
    """Return each sheet's count of rows, and a sentence on what did not fit."""
    counts, losses = [], []
    # Rows wait in temporary files, which XlsxWriter would leave behind after a failure.
    with TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        book = Workbook(path, {"constant_memory": True, "tmpdir": scratch})
        for sheet in sheets:
            writer = _SheetWriter(book, sheet.name, timezone)
            counts.append(_fill(book, writer, sheet, published))
            losses += [f"{sheet.name}, {loss}: {count:,}" for loss, count in writer.losses.items()]
        _add_about(book, published, sheets, timezone, losses)
        try:
            book.close()
        except FileCreateError as error:
            raise error.args[0] from None
    return counts, f". Past Excel's limits: {'; '.join(losses)}" if losses else ""


def _fill(book: Workbook, writer: _SheetWriter, sheet: Sheet, published: duckdb.DuckDBPyConnection) -> int:
    [(currency, simulated)] = published.sql("select currency, is_simulated from about").fetchall()
    heading_style = book.add_format(_HEADING)
    styles = [book.add_format({"num_format": field.number_format}) for field in sheet.fields]
    writer.sheet.set_row(0, 32)
    writer.sheet.freeze_panes(1, 1)
    for column, field in enumerate(sheet.fields):
        heading = field.heading.replace("{currency}", currency)
        if simulated and column == 0:
            heading += " (simulated)"
        writer.sheet.set_column(column, column, field.width)
        writer.write(0, column, heading, heading_style)
    count = 0
    for count, values in enumerate(stream_rows(published, sheet.query), start=1):
        if count > MOST_ROWS:
            writer.losses["rows left out"] += 1
            continue
        for column, (field, value) in enumerate(zip(sheet.fields, values, strict=True)):
            write = writer.write_link if field.is_link and value else writer.write
            write(count, column, value, styles[column])
    writer.sheet.autofilter(0, 0, min(count, MOST_ROWS), len(sheet.fields) - 1)
    return count


def _add_about(
    book: Workbook,
    published: duckdb.DuckDBPyConnection,
    sheets: list[Sheet],
    timezone: str,
    losses: list[str],
) -> None:
    [(as_of, since, currency)] = published.sql("select as_of, watching_since, currency from about").fetchall()
    sources = published.sql("select distinct source_title from boards order by 1").fetchall()
    notice = SIMULATED_NOTICE if is_simulated(published) else ""
    book.set_properties({"title": "jobmarket", "comments": notice})
    lines = [
        *([("Simulated", notice)] if notice else []),
        ("Newest fetch", as_of or "Nothing has been fetched yet."),
        ("Watching since", since),
        ("Time zone", timezone),
        ("Currency", currency),
        ("Postings from", ", ".join(title for (title,) in sources if title)),
        ("Marks", "Set them with `jobmarket mark KEY`. The next export replaces this file, edits and all."),
        *((sheet.name, sheet.summary) for sheet in sheets),
        *(("Past Excel's limits", f"{loss}. A .parquet export has no limits.") for loss in losses),
    ]
    writer = _SheetWriter(book, "About", timezone)
    writer.sheet.set_column(0, 0, 20)
    writer.sheet.set_column(1, 1, 100)
    bold, plain = book.add_format({"bold": True}), book.add_format({"num_format": MOMENT, "align": "left"})
    for row, (label, value) in enumerate(lines):
        writer.write(row, 0, label, bold)
        writer.write(row, 1, value, plain)
