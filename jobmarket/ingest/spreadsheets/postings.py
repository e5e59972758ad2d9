"""One row as a posting: its board, a stable id and its record."""

import html
import re
from collections.abc import Mapping
from dataclasses import dataclass
from datetime import tzinfo
from urllib.parse import parse_qsl, urlencode, urlsplit

from markdown_it import MarkdownIt
from xxhash import xxh3_64_hexdigest

from jobmarket.ingest.spreadsheets.cells import Cell, CellError, Row
from jobmarket.ingest.spreadsheets.columns import Table, fold
from jobmarket.ingest.spreadsheets.dates import read_time, settle_day_first
from jobmarket.ingest.spreadsheets.pay import PAY_FIELDS, decimal_marks, read_pay
from jobmarket.sources.sheets import OWN_BOARD, SITES

TIME_FIELDS = {"date": "posted_at", "deadline": "expires_at"}
# JobSpy's "li-4012". A sheet's own 1, 2, 3 would name other jobs in the next sheet.
SITE_ID = re.compile(r"[a-z]{2,4}-\S+")
TRACKING = re.compile(
    r"utm_\w+|gh_src|lever-(source|origin).*|ref|source|src|trk\w*|refid|trackingid|fbclid|gclid",
    re.IGNORECASE,
)
# These sites' links say much about the visit. Only the path and this parameter name the job.
JOB_PARAMETERS = {"linkedin": {"currentJobId"}, "indeed": {"jk", "vjk"}, "glassdoor": {"jl", "jobListingId"}}
MARKUP = re.compile(r"</(p|div|li|ul|ol|b|i|em|strong|span|a|h[1-6])>|<br ?/?>|^<p>", re.IGNORECASE)
FORMULA_ERROR = re.compile(r"#[A-Z/0]+[!?]")
MARKDOWN = MarkdownIt("commonmark", {"html": False})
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
class Posting:
    board: str
    source_id: str
    record: dict[str, object]


class RowReader:
    """Reads rows by what the whole table shows of its dates and amounts."""

    def __init__(self, table: Table, zone: tzinfo, currency: str, day_first: bool | None) -> None:
        self.table, self.zone, self.currency = table, zone, currency
        self.headings = table.fields(table.header)
        rows = {row.number: table.fields(row) for row in table.rows}
        self.decimals = decimal_marks(row[at] for row in rows.values() for at in PAY_FIELDS if at in row)
        dates = [(number, row[at]) for number, row in rows.items() for at in TIME_FIELDS if at in row]
        self.day_first = settle_day_first(dates, day_first)
        self.is_jobspy = {"site", "joburl"} <= {fold(cell.text) for cell in self.headings.values()}

    def read(self, row: Row) -> Posting:
        if row.fault:
            raise CellError(row.fault)
        if row.width and max(row.cells) >= self.table.header.width:
            raise CellError(
                "it has more cells than the header. Put quotes around text with a separator in it"
            )
        cells = self.table.fields(row)
        text = {field: cell.line for field, cell in cells.items()}
        if broken := next(filter(FORMULA_ERROR.fullmatch, text.values()), None):
            raise CellError(f"a formula in it gave {broken}")
        url = _address(cells)
        if not text["title"]:
            raise CellError("it has no title")
        if not (url or text.get("company")):
            raise CellError("it has neither a company nor a link")
        record = {"url": url or None, **self._record(cells, text)}
        # An emptied cell takes its value away, but JobSpy's is empty where it did not look.
        kept = {
            key: value for key, value in record.items() if (value if self.is_jobspy else value is not None)
        }
        board = site if (site := fold(text.get("site", ""))) in SITES else OWN_BOARD
        return Posting(board, _identify(board, text, url), kept)

    def _record(self, cells: Mapping[str, Cell], text: Mapping[str, str]) -> dict[str, object]:
        record: dict[str, object] = {
            field: text.get(field) for field in ("title", "company", "location", "country", "job_type")
        }
        remote = text.get("is_remote", "")
        # A "Remote" column also holds words such as "hybrid".
        mode = "remote" if fold(remote) in YES else remote if "hybrid" in remote.lower() else ""
        if cells.keys() & {"work_mode", "is_remote"}:
            record["work_mode"] = text.get("work_mode") or mode
        if "description" in cells:
            record["description_html"] = self._markup(cells["description"].text)
        if cells.keys() & set(PAY_FIELDS):
            record["pay"] = read_pay(cells, self.headings, self.decimals, self.currency)
        if "deadline" in cells:
            record["expires_at"] = ""
        for field, key in TIME_FIELDS.items():
            if cell := cells.get(field):
                moment = read_time(cell, self.day_first, self.zone)
                local = moment.astimezone(self.zone)
                if field == "deadline" and not (local.hour or local.minute):
                    # The last day still counts.
                    moment = local.replace(hour=23, minute=59, second=59)
                record[key] = moment.isoformat(timespec="seconds")
        return record

    def _markup(self, description: str) -> str:
        if MARKUP.search(description):
            return description
        return str(MARKDOWN.render(description)) if self.is_jobspy else html.escape(description, quote=False)


def _address(cells: Mapping[str, Cell]) -> str:
    cell = cells.get("url", Cell())
    address = cell.link or cell.text or cells["title"].link
    if re.match(r"[\w-]+(\.[\w-]+)*\.[a-z]{2,}(/|$)", address, re.IGNORECASE):
        address = f"https://{address}"
    if address and not re.fullmatch(r"https?://[\w.:@-]+([/?#].*)?", address, re.IGNORECASE | re.ASCII):
        raise CellError(f"{Cell(address).quoted} is not a web address")
    return address


def _identify(board: str, text: Mapping[str, str], url: str) -> str:
    if board != OWN_BOARD and SITE_ID.fullmatch(text.get("id", "")):
        return text["id"]
    words = "|".join(text.get(field, "").casefold() for field in ("company", "title", "location"))
    return xxh3_64_hexdigest((_without_tracking(url) if url else words).encode())


def _without_tracking(url: str) -> str:
    parts = urlsplit(url)
    host = parts.netloc.lower().removeprefix("www.")
    query = [
        pair for pair in parse_qsl(parts.query, keep_blank_values=True) if not TRACKING.fullmatch(pair[0])
    ]
    for site in JOB_PARAMETERS.keys() & host.split("."):
        naming = [pair for pair in query if pair[0] in JOB_PARAMETERS[site]]
        query = naming if naming or "/view/" in parts.path else query
    # Some careers pages name the job after the "#".
    fragment = parts.fragment if re.search(r"[\d/]", parts.fragment) else ""
    return f"{host}{parts.path.rstrip('/')}?{urlencode(sorted(query))}#{fragment}"
