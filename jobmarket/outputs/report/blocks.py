"""What a section is made of. The templates draw these, so most sections need no HTML of their own."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

from jobmarket.outputs.report.market import Row


@dataclass(frozen=True)
class Cell:
    """A table's cell that is more than plain text."""

    text: str
    # In small print below the text.
    note: str = ""
    # From 0 to 1: the length of a bar beside the text.
    bar: float | None = None
    tone: str = ""
    # The text is a country's code, which the browser turns into its name.
    is_country: bool = False


@dataclass(frozen=True)
class Table:
    headings: Sequence[str]
    rows: Sequence[Sequence[str | Cell]]
    # How many columns, from the left, hold words. The rest hold numbers.
    text_columns: int = 1


@dataclass(frozen=True)
class View:
    """A chart's rows or a table, or both, with a sentence on what they show and rest on."""

    caption: str
    label: str = ""
    rows: Sequence[Row] = ()
    table: Table | None = None
    # A conclusion, shown first and in bold.
    finding: str = ""


@dataclass(frozen=True)
class Panel:
    """A card. With several views it has a menu, and with none it says `when_empty`."""

    title: str
    views: Sequence[View]
    when_empty: str
    # A Vega-Lite specification without data, which draws the rows of each view.
    chart: dict[str, Any] | None = None
    is_wide: bool = False


@dataclass(frozen=True)
class Section:
    anchor: str
    nav_label: str
    title: str
    lead: str
    panels: Sequence[Panel] = ()
    # For a section with a layout of its own.
    template: str | None = None
    values: dict[str, Any] = field(default_factory=dict)
