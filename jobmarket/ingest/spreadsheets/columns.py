"""Finding the header, and which column holds what."""

import re
import tomllib
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass, replace
from importlib.resources import files

from jobmarket.ingest.spreadsheets.cells import Cell, Row

HEADER_WITHIN = 50
PAY_FIELDS = ("pay", "min_pay", "max_pay")
# "Salary (EUR)", "Salary in €", "Date [UTC]"
REMARK = re.compile(r"[(\[（].*|\sin\s.*|\s[A-Z]{3}$", re.DOTALL)


def fold(text: str) -> str:
    """Letters and digits only, without case or accents."""
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKD", text.casefold().replace("đ", "d"))))


HEADINGS = {
    field: [fold(name) for name in names.split(",")]
    for field, names in tomllib.loads((files(__package__) / "columns.toml").read_text("utf-8")).items()
}


@dataclass(frozen=True)
class Table:
    header: Row
    columns: dict[str, int]
    rows: Sequence[Row]

    def fields(self, row: Row) -> dict[str, Cell]:
        """A cell for each field that the table has a column for."""
        return {field: row.cells.get(column, Cell()) for field, column in self.columns.items()}

    @property
    def unread_headings(self) -> list[str]:
        return [cell.line for at, cell in self.header.cells.items() if at not in self.columns.values()]


def find_table(rows: Sequence[Row]) -> Table | None:
    for index, row in enumerate(rows[:HEADER_WITHIN]):
        columns = _columns(row)
        if "title" in columns and ("company" in columns or "url" in columns):
            # Exports that were joined end to end repeat their header.
            return _with_units(
                Table(row, columns, [below for below in rows[index + 1 :] if below.cells != row.cells])
            )
    return None


def _with_units(table: Table) -> Table:
    """A row that holds only units, such as "k€" under "Salary", is part of the header."""
    units = table.rows[0].cells if table.rows else {}
    of_pay = {table.columns.get(field) for field in PAY_FIELDS}
    if not units or units.keys() - of_pay or any(re.search("[1-9]", cell.text) for cell in units.values()):
        return table
    headings = {at: Cell(f"{table.header.cells[at].line} ({unit.line})") for at, unit in units.items()}
    return Table(replace(table.header, cells=table.header.cells | headings), table.columns, table.rows[1:])


def _columns(row: Row) -> dict[str, int]:
    named: dict[str, int] = {}
    for column, cell in row.cells.items():
        named.setdefault(fold(cell.text[:100]), column)
    known = {name for names in HEADINGS.values() for name in names}
    for name, column in list(named.items()):
        if name not in known:
            named.setdefault(fold(REMARK.sub("", row.cells[column].text[:100])), column)
    return {
        field: named[found]
        for field, names in HEADINGS.items()
        if (found := next((name for name in names if name in named), None))
    }
