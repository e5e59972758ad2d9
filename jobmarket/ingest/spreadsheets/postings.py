"""One row as a posting: its board, its record, and what the user noted beside it."""

import html
import re
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from datetime import date, datetime, tzinfo

from markdown_it import MarkdownIt

from jobmarket.ingest.spreadsheets.cells import Cell, CellError, Row
from jobmarket.ingest.spreadsheets.columns import PAY_FIELDS, Table, fold
from jobmarket.ingest.spreadsheets.dates import DateOrder, read_time, settle_order
from jobmarket.ingest.spreadsheets.identity import Identity
from jobmarket.ingest.spreadsheets.pay import decimal_marks, read_pay
from jobmarket.sources.sheets import OWN_BOARD, SITES

TIME_FIELDS = {"date": "posted_at", "deadline": "expires_at"}
# JobSpy's "li-4012". A sheet's own 1, 2, 3 would name other jobs in the next sheet.
SITE_ID = re.compile(r"[a-z]{2,4}-\S+")
WORK_MODE = re.compile(r"remot|hybrid|on.?site|office|home|wfh|in.person", re.IGNORECASE)
MARKUP = re.compile(r"</(p|div|li|ul|ol|b|i|em|strong|span|a|h[1-6])>|<br ?/?>|^<p>", re.IGNORECASE)
FORMULA_ERROR = re.compile(r"#[A-Z/0]+[!?]")
MARKDOWN = MarkdownIt("commonmark", {"html": False}).disable("code")
YES = {
    "true",
    "1",
    "10",
    "yes",
    "y",
    "x",
    "ja",
    "wahr",
    "oui",
    "vrai",
    "si",
    "sim",
    "verdadero",
    "co",
    "remote",
}


@dataclass(frozen=True)
class Application:
    """What a tracker says of the user's own steps. It is never part of the posting's record."""

    status: str = ""
    applied_on: date | None = None
    notes: str = ""


@dataclass(frozen=True)
class Posting:
    board: str
    # What it is filed under, unless `settle_ids` finds that this is another job's.
    source_id: str
    record: dict[str, object]
    has_site_id: bool = False
    application: Application = Application()
    # Why each cell that could not be read was passed over.
    unread_cells: list[str] = field(default_factory=list)


class RowReader:
    """Reads rows by what the whole table shows of its dates and amounts."""

    def __init__(self, table: Table, zone: tzinfo, currency: str, date_order: DateOrder | None) -> None:
        self.table, self.zone, self.currency = table, zone, currency
        self.headings = table.fields(table.header)
        rows = {row.number: table.fields(row) for row in table.rows}
        self.decimals = decimal_marks(row[at] for row in rows.values() for at in PAY_FIELDS if at in row)
        dated = [*TIME_FIELDS, "applied_on"]
        dates = [(number, row[at]) for number, row in rows.items() for at in dated if at in row]
        self.date_order = settle_order(dates, date_order, datetime.now(zone).date())
        self.is_jobspy = {"site", "joburl"} <= {fold(cell.text) for cell in self.headings.values()}
        # Saved as JobSpy's README says, each backslash is doubled. Otherwise its Markdown has single ones.
        self.is_escaped = self.is_jobspy and not any(
            "\\" in cell.text.replace("\\\\", "") for row in rows.values() for cell in row.values()
        )

    def read(self, row: Row) -> Posting:
        if row.fault:
            raise CellError(row.fault)
        if row.width and max(row.cells) >= self.table.header.width:
            raise CellError(
                "it has more cells than the header. Put quotes around text with a separator in it"
            )
        unread: list[str] = []
        cells = self._cells(row, unread)
        url = ""
        with _noting(unread):
            url = _address(cells)
        if not cells.get("title", Cell()).text:
            raise CellError(", and ".join(["it has no title", *unread]))
        if not (url or cells.get("company")):
            raise CellError(", and ".join(["it has neither a company nor a link", *unread]))
        fields = {"url": url or None, **self._record(cells, unread)}
        # An emptied cell takes its value away, but JobSpy's is empty where it did not look.
        record = {
            key: value for key, value in fields.items() if (value if self.is_jobspy else value is not None)
        }
        if self.is_jobspy and fold(cells.get("is_remote", Cell()).text) in YES:
            # An earlier import took the flag for the work mode.
            record.setdefault("work_mode", "")
        board = site if (site := fold(cells.get("site", Cell()).text)) in SITES else OWN_BOARD
        site_id = cells.get("id", Cell()).line
        has_site_id = board != OWN_BOARD and bool(SITE_ID.fullmatch(site_id))
        source_id = site_id if has_site_id else Identity.of(record).first_id
        return Posting(board, source_id, record, has_site_id, self._application(cells, unread), unread)

    def _cells(self, row: Row, unread: list[str]) -> dict[str, Cell]:
        cells = {}
        for name, cell in self.table.fields(row).items():
            if FORMULA_ERROR.fullmatch(cell.line):
                unread.append(f"a formula gave {cell.line}")
            else:
                cells[name] = replace(cell, text=cell.text.replace("\\\\", "\\")) if self.is_escaped else cell
        return cells

    def _record(self, cells: Mapping[str, Cell], unread: list[str]) -> dict[str, object]:
        text = {name: cell.line for name, cell in cells.items()}
        record: dict[str, object] = {
            name: text.get(name) for name in ("title", "company", "location", "country", "job_type")
        }
        # JobSpy's flag says only that the word occurs, as it does in "not remote".
        remote = "" if self.is_jobspy else text.get("is_remote", "")
        # A "Remote" column also holds words such as "hybrid".
        mode = "remote" if fold(remote) in YES else remote if "hybrid" in remote.lower() else ""
        if WORK_MODE.search(work_type := text.get("work_type", "")):
            mode = work_type
        elif work_type:
            record["job_type"] = record["job_type"] or work_type
        if cells.keys() & {"work_mode", "work_type", "is_remote"}:
            record["work_mode"] = text.get("work_mode") or mode
        if "description" in cells:
            record["description_html"] = self._markup(cells["description"].text)
        if cells.keys() & set(PAY_FIELDS):
            with _noting(unread):
                record["pay"] = read_pay(cells, self.headings, self.decimals, self.currency)
        if "deadline" in cells and not cells["deadline"]:
            record["expires_at"] = ""
        for name, key in TIME_FIELDS.items():
            if cell := cells.get(name):
                with _noting(unread):
                    record[key] = self._time(cell, is_deadline=name == "deadline")
        return record

    def _time(self, cell: Cell, *, is_deadline: bool) -> str:
        moment = read_time(cell, self.date_order, self.zone)
        local = moment.astimezone(self.zone)
        if is_deadline and not (local.hour or local.minute):
            # The last day still counts.
            moment = local.replace(hour=23, minute=59, second=59)
        return moment.isoformat(timespec="seconds")

    def _application(self, cells: Mapping[str, Cell], unread: list[str]) -> Application:
        applied_on = None
        if cell := cells.get("applied_on"):
            with _noting(unread):
                applied_on = read_time(cell, self.date_order, self.zone).astimezone(self.zone).date()
        return Application(cells.get("status", Cell()).line, applied_on, cells.get("notes", Cell()).text)

    def _markup(self, description: str) -> str:
        if MARKUP.search(description):
            return description
        return str(MARKDOWN.render(description)) if self.is_jobspy else html.escape(description, quote=False)


@contextmanager
def _noting(unread: list[str]) -> Iterator[None]:
    try:
        yield
    except CellError as error:
        unread.append(str(error))


def _address(cells: Mapping[str, Cell]) -> str:
    cell = cells.get("url", Cell())
    address = cell.link or cell.text or cells.get("title", Cell()).link
    if re.match(r"[\w-]+(\.[\w-]+)*\.[a-z]{2,}(/|$)", address, re.IGNORECASE):
        address = f"https://{address}"
    if address and not re.fullmatch(r"https?://[\w.:@-]+([/?#].*)?", address, re.IGNORECASE | re.ASCII):
        raise CellError(f"{Cell(address).quoted} is not a web address")
    return address
