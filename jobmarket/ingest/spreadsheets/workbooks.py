"""The rows of each visible sheet of an xlsx workbook."""

import io
import re
import warnings
from collections import defaultdict
from collections.abc import Iterator
from datetime import datetime
from typing import Any
from zipfile import ZipFile

import openpyxl

from jobmarket.errors import UsageError
from jobmarket.ingest.spreadsheets.cells import Cell, Row

MAX_UNPACKED_MEGABYTES = 100
LINK_FORMULA = re.compile(r'=\s*HYPERLINK\(\s*"([^"]+)"\s*(?:[,;]\s*"([^"]*)")?', re.IGNORECASE)


def workbook_rows(content: bytes) -> dict[str, list[Row]]:
    try:
        values, formulas = _load(content)
    except UsageError:
        raise
    except Exception as error:  # openpyxl lets through whatever its ZIP and XML readers raise.
        raise UsageError("it is damaged, or is not an .xlsx workbook. Save it as .xlsx or CSV") from error
    return {
        sheet.title: list(_rows(sheet, formulas[sheet.title]))
        for sheet in values.worksheets
        if sheet.sheet_state == "visible"
    }


def _load(content: bytes) -> tuple[openpyxl.Workbook, openpyxl.Workbook]:
    with ZipFile(io.BytesIO(content)) as parts, warnings.catch_warnings(action="ignore"):
        # zipfile never unpacks more than a part's stated size.
        if sum(part.file_size for part in parts.infolist()) > MAX_UNPACKED_MEGABYTES * 2**20:
            raise UsageError(f"it unpacks to over the limit of {MAX_UNPACKED_MEGABYTES} MB. Split it")
        # Not read-only, since that mode drops links.
        values = openpyxl.load_workbook(io.BytesIO(content), data_only=True)
        if any(b"HYPERLINK(" in parts.read(part) for part in parts.infolist()):
            return values, openpyxl.load_workbook(io.BytesIO(content))
        return values, values


def _rows(sheet: Any, formulas: Any) -> Iterator[Row]:
    rows: defaultdict[int, dict[int, Cell]] = defaultdict(dict)
    # iter_rows would make every cell up to a stray format in the far corner.
    for (row, column), found in sorted(sheet._cells.items()):
        if cell := _cell(found, formulas.cell(row, column).value):
            rows[row][column] = cell
    # A company's name is often merged down over its jobs.
    for merged in sheet.merged_cells.ranges:
        if first := rows.get(merged.min_row, {}).get(merged.min_col):
            for row in range(merged.min_row, merged.max_row + 1):
                if row in rows:
                    rows[row][merged.min_col] = first
    return (Row(number, cells) for number, cells in rows.items())


def _cell(found: Any, formula: object) -> Cell:
    value = found.value
    link = ""
    if found.hyperlink and found.hyperlink.target:
        link = "#".join(filter(None, [found.hyperlink.target, found.hyperlink.location]))
    elif isinstance(formula, str) and (call := LINK_FORMULA.match(formula)):
        link, value = call[1], value or call[2]
    if isinstance(value, datetime):
        return Cell(value.isoformat(), value)
    if isinstance(value, int | float) and not isinstance(value, bool):
        return Cell(str(value).removesuffix(".0"), float(value), link, found.number_format)
    return Cell("" if value is None else str(value).replace("_x000D_", "").strip(), link=link)
