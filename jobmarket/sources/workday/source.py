"""Fetching a Workday board: its whole list, then the descriptions that are not stored yet."""

from dataclasses import replace
from typing import Annotated, Any

import msgspec
from pydantic import AfterValidator, Field

from jobmarket.http.client import rebase
from jobmarket.http.errors import FetchError
from jobmarket.observations import Answer, BoardRules, FeedKind, Outcome, Record
from jobmarket.sources.company_boards import CompanyBoards, CompanyBoardSettings
from jobmarket.sources.pasted import Pasted
from jobmarket.sources.records import collect_records, decode_json
from jobmarket.sources.workday.details import DetailLog
from jobmarket.sources.workday.listing import CAP, PAGE_SIZE, Page, Row, count_faults, read_page, without_age
from jobmarket.sources.workday.sites import DOMAIN, EXAMPLE, Site, read_site, site_at

# So many in a row look like a block, which more requests would prolong.
MOST_FAILED_DETAILS = 5
HEADERS = {"Accept": "application/json", "Accept-Language": "en-US"}

Detail = dict[str, Any]


class _DetailAnswer(msgspec.Struct, rename="camel"):
    job_posting_info: Detail


def _distinct_addresses(entries: list[str]) -> list[str]:
    sites: dict[str, Site] = {}
    for site in map(read_site, entries):
        sites.setdefault(site.board, site)
    return [site.address for site in sites.values()]


class WorkdaySettings(CompanyBoardSettings):
    boards: Annotated[list[str], AfterValidator(_distinct_addresses)] = Field(default_factory=list)
    # Of each board. A description costs one request.
    details_per_run: int = Field(200, ge=0)
    # About 2 a second, across all tenants, get 429.
    requests_per_second: float = Field(1, gt=0)


class Workday(CompanyBoards[WorkdaySettings]):
    name = "workday"
    title = "Workday"
    settings_type = WorkdaySettings
    limits_span_hosts = True
    domain = DOMAIN
    address_form = f"<company>.wd<N>.{DOMAIN}/<site>"
    starter_settings = (
        f'[sources.workday]\n# Careers addresses, such as boards = ["{EXAMPLE}"]\nboards = []\n'
    )

    @classmethod
    def rules(cls, board: str) -> BoardRules:
        # The tenant, since the answers name only a legal entity, if anything.
        return BoardRules(FeedKind.COMPLETE, company=board.partition(".")[0])

    @classmethod
    def watched_boards(cls, settings: WorkdaySettings) -> list[str]:
        return [read_site(address).board for address in settings.boards]

    @classmethod
    def board_in(cls, address: Pasted) -> str | None:
        site = site_at(address)
        return site.address if site else None

    @classmethod
    def read(cls, body: bytes) -> Answer:
        page = read_page(body)
        return collect_records((_record(row) if row else None for row in page.rows), count_faults(page))

    async def count(self, board: str) -> str:
        total = (await self._page(self._site(board), 0)).total
        return f"{CAP:,} or more" if total >= CAP else f"{total:,}"

    async def fetch(self, board: str) -> Answer:
        site = self._site(board)
        listing, faults = await self._list(site)
        answer = collect_records(
            (Record(row.source_id, None) if row else None for row in listing.rows), faults
        )
        rows = list({row.source_id: row for row in listing.rows if row}.values())

        cursor = self.memory.cursor(board)
        log = DetailLog.load(cursor)
        log.forget_missing(rows, is_whole=answer.outcome is Outcome.OK)
        waiting = log.waiting(rows)
        details = await self._details(site, waiting, log)
        fresh = {row.source_id: _record(row, site, details.get(row.source_id)) for row in waiting}
        left = len(waiting) - len(details)
        notes = (answer.detail, f"descriptions left for the next run: {left}" if left else "")
        return replace(
            answer,
            records=[fresh.get(record.source_id, record) for record in answer.records],
            detail="; ".join(filter(None, notes)),
            cursor=None if log.dump() == cursor else log.dump(),
        )

    def _site(self, board: str) -> Site:
        return next(site for site in map(read_site, self.settings.boards) if site.board == board)

    async def _page(self, site: Site, offset: int) -> Page:
        search = {"appliedFacets": {}, "limit": PAGE_SIZE, "offset": offset, "searchText": ""}
        url = rebase(f"{site.api}/jobs", self.settings.base_url)
        return read_page(await self.client.post(url, search, HEADERS))

    async def _list(self, site: Site) -> tuple[Page, list[str]]:
        listing = await self._page(site, 0)
        seen = {row.source_id for row in listing.rows if row}
        for offset in range(PAGE_SIZE, min(listing.total, CAP), PAGE_SIZE):
            try:
                rows = (await self._page(site, offset)).rows
            except FetchError as error:
                return listing, [f"page {offset // PAGE_SIZE + 1} failed: {error}"]
            listing.rows.extend(rows)
            ids = {row.source_id for row in rows if row}
            # The list has ended early, or has wrapped.
            if ids <= seen:
                break
            seen |= ids
        return listing, count_faults(listing)

    async def _details(self, site: Site, waiting: list[Row], log: DetailLog) -> dict[str, Detail]:
        details: dict[str, Detail] = {}
        failures = 0
        for row in waiting[: self.settings.details_per_run]:
            if detail := await self._detail(site, row):
                details[row.source_id] = detail
            log.note(row, is_stored=bool(detail))
            failures = 0 if detail else failures + 1
            if failures == MOST_FAILED_DETAILS:
                break
        return details

    async def _detail(self, site: Site, row: Row) -> Detail | None:
        try:
            body = await self.client.get(rebase(site.api + row.path, self.settings.base_url), headers=HEADERS)
            detail = decode_json(body, _DetailAnswer).job_posting_info
        except FetchError:
            return None
        return without_age(detail) if isinstance(detail.get("jobDescription"), str) else None


def _record(row: Row, site: Site | None = None, detail: Detail | None = None) -> Record:
    added = {"url": site.address + row.path if site else None, "jobPostingInfo": detail}
    return Record(row.source_id, msgspec.json.encode(row.fields | added))
