"""Fetching a Workday board: its whole list, then the descriptions that are not stored yet."""

from typing import Annotated

import msgspec
from pydantic import AfterValidator, Field

from jobmarket.http.client import rebase
from jobmarket.http.errors import FetchError
from jobmarket.observations import Answer, BoardRules, FeedKind, Record
from jobmarket.sources.catalog.focus import Focus, Scouted
from jobmarket.sources.company_boards import CompanyBoards, CompanyBoardSettings
from jobmarket.sources.details import Detail, with_details
from jobmarket.sources.pasted import Pasted
from jobmarket.sources.records import collect_records, decode_json
from jobmarket.sources.workday.facets import facet_to_split_by
from jobmarket.sources.workday.listing import (
    CAP,
    PAGE_SIZE,
    Page,
    Row,
    count_faults,
    read_page,
    with_stored_ids,
    without_age,
)
from jobmarket.sources.workday.search import SEARCHED, headlines_of, search
from jobmarket.sources.workday.sites import DOMAIN, EXAMPLE, Site, is_workdays, read_site, site_at

# With two, a site of tens of thousands of postings comes apart.
MOST_FACETS = 2
HEADERS = {"Accept": "application/json", "Accept-Language": "en-US"}

Applied = dict[str, list[str]]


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
        tenant = board.partition(".")[0]
        if board.endswith(SEARCHED):
            return BoardRules(FeedKind.WINDOW, company=cls.company_of(board) or tenant)
        return BoardRules(FeedKind.COMPLETE, company=tenant)

    @classmethod
    def catalog_board(cls, entry: str) -> str:
        return read_site(entry.removesuffix(SEARCHED)).board + SEARCHED

    @classmethod
    def watched_boards(cls, settings: WorkdaySettings) -> list[str]:
        return [read_site(address).board for address in settings.boards]

    @classmethod
    def owns(cls, address: Pasted) -> bool:
        return is_workdays(address)

    @classmethod
    def board_in(cls, address: Pasted) -> str | None:
        site = site_at(address)
        return site.address if site else None

    @classmethod
    def read(cls, body: bytes) -> Answer:
        page = read_page(body)
        return collect_records((_record(row) if row else None for row in page.rows), count_faults(page))

    async def count(self, board: str) -> str:
        total = (await self._page(self._site(board), {}, 0)).total
        return f"{CAP:,} or more" if total >= CAP else f"{total:,}"

    async def fetch(self, board: str) -> Answer:
        site = self._site(board)
        return await self._described(board, site, *await self._list(site, {}))

    async def scout(self, board: str, focus: Focus, *, is_followed: bool) -> Scouted:
        site, company = self._site(board.removesuffix(SEARCHED)), self.company_of(board) or board
        rows = await search(lambda phrase, offset: self._page(site, {}, offset, phrase), focus, company)
        watched_count = focus.pick(headlines_of(rows), company).watched_count
        answer = await self._described(board, site, [*rows], []) if watched_count or is_followed else None
        return Scouted(len(rows), watched_count, answer)

    async def _described(self, board: str, site: Site, listed: list[Row | None], faults: list[str]) -> Answer:
        listed = with_stored_ids(listed, self.memory.stored_ids(board))
        answer = collect_records((Record(row.source_id, None) if row else None for row in listed), faults)
        return await with_details(
            answer,
            list({row.source_id: row for row in listed if row}.values()),
            cursor=self.memory.cursor(board),
            most=self.settings.details_per_run,
            ask=lambda row: self._detail(site, row),
            record=lambda row, detail: _record(row, site, detail),
        )

    def _site(self, board: str) -> Site:
        return next(site for site in map(read_site, self.settings.boards) if site.board == board)

    async def _page(self, site: Site, applied: Applied, offset: int, phrase: str = "") -> Page:
        asked = {"appliedFacets": applied, "limit": PAGE_SIZE, "offset": offset, "searchText": phrase}
        url = rebase(f"{site.api}/jobs", self.settings.base_url)
        return read_page(await self.client.post(url, asked, HEADERS))

    async def _list(self, site: Site, applied: Applied) -> tuple[list[Row | None], list[str]]:
        first = await self._page(site, applied, 0)
        is_to_split = first.total >= CAP and len(applied) < MOST_FACETS
        if not (is_to_split and (facet := facet_to_split_by(first, applied))):
            return await self._read_on(site, applied, first)
        rows: list[Row | None] = []
        all_faults: list[str] = []
        for value in (value for value in facet.values if value.count):
            try:
                part, faults = await self._list(site, applied | {facet.facet_parameter: [value.id]})
            except FetchError as error:
                part, faults = [], [f"a part of the list failed: {error}"]
            seen = {row.source_id for row in rows if row}
            rows += [row for row in part if not row or row.source_id not in seen]
            all_faults += faults
        if all_faults:
            return rows, all_faults[:1]
        # More are postings that came meanwhile. Fewer may be ones that no part holds.
        is_short = len(rows) < facet.total
        return rows, [f"the answer states {facet.total} postings but lists {len(rows)}"] if is_short else []

    async def _read_on(
        self, site: Site, applied: Applied, listing: Page
    ) -> tuple[list[Row | None], list[str]]:
        seen = {row.source_id for row in listing.rows if row}
        for offset in range(PAGE_SIZE, min(listing.total, CAP), PAGE_SIZE):
            try:
                rows = (await self._page(site, applied, offset)).rows
            except FetchError as error:
                return listing.rows, [f"page {offset // PAGE_SIZE + 1} failed: {error}"]
            listing.rows.extend(rows)
            ids = {row.source_id for row in rows if row}
            # The list has ended early, or has wrapped. A page of stubs alone is neither.
            if not rows or (ids and ids <= seen):
                break
            seen |= ids
        return listing.rows, count_faults(listing)

    async def _detail(self, site: Site, row: Row) -> Detail:
        body = await self.client.get(rebase(site.api + row.path, self.settings.base_url), headers=HEADERS)
        detail = decode_json(body, _DetailAnswer).job_posting_info
        if not isinstance(detail.get("jobDescription"), str):
            raise FetchError("the answer holds no description")
        return without_age(detail)


def _record(row: Row, site: Site | None = None, detail: Detail | None = None) -> Record:
    added = {"url": site.address + row.path if site else None, "jobPostingInfo": detail}
    return Record(row.source_id, msgspec.json.encode(row.fields | added))
