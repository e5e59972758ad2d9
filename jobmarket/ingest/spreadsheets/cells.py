"""What a file of any format is read into."""

from dataclasses import dataclass
from datetime import datetime

from jobmarket.errors import UsageError

# What spreadsheets, pandas and people write for "nothing".
BLANKS = {
    "",
    "-",
    "--",
    "–",
    "—",
    "?",
    "n/a",
    "#n/a",
    "na",
    "<na>",
    "nan",
    "nat",
    "null",
    "none",
    "tbd",
    "\\n",
}


class CellError(UsageError):
    """Something that costs one cell, or one row if the row cannot do without it."""


@dataclass(frozen=True, slots=True)
class Cell:
    text: str = ""
    # The rest only a workbook knows.
    value: float | datetime | None = None
    link: str = ""
    number_format: str = ""

    def __bool__(self) -> bool:
        return bool(self.link) or self.text.lower() not in BLANKS

    @property
    def line(self) -> str:
        return " ".join(self.text.split())

    @property
    def quoted(self) -> str:
        return repr(self.line[:60])


@dataclass(frozen=True)
class Row:
    # As a spreadsheet program would number it.
    number: int
    # The cells that hold something, by column.
    cells: dict[int, Cell]
    # How many fields a line of text had. In a workbook, no cell can slip into another column.
    width: int = 0
    fault: str = ""
