"""TopCV as a source: each search is a window, and a job's own page is read once."""

import asyncio
import json
import re
import unicodedata
from dataclasses import replace
from datetime import UTC, datetime
from typing import Any, NamedTuple

import httpx
from pydantic import Field, field_validator
from xxhash import xxh32_hexdigest

from jobmarket.http.client import Client, rebase
from jobmarket.http.errors import FetchError
from jobmarket.http.limits import Host, Limits, Pace
from jobmarket.observations import Answer, BoardRules, FeedKind, Memory, Record
from jobmarket.sources.base import Source, SourceSettings
from jobmarket.sources.job_postings import record_body
from jobmarket.sources.records import collect_records
from jobmarket.sources.topcv.markup import Card, posted_at, read_detail, read_listing
from jobmarket.sources.topcv.tab import BlockedError, Tab, open_tab

SITE = "https://www.topcv.vn"
TERMS = "TopCV's terms restrict copying its content: read them, and keep what you fetch to yourself."
# For each search. Paging skips jobs for a day, so cards are remembered after they leave.
_REMEMBERED = 3_000
_FAILURES_IN_A_ROW = 3


def search_slug(search: str) -> str:
    """The search as TopCV writes it in an address: "Kỹ sư dữ liệu" is ky-su-du-lieu."""
    letters = unicodedata.normalize("NFD", search.lower().replace("đ", "d")).encode("ascii", "ignore")
    return "-".join(re.findall("[a-z0-9]+", letters.decode()))


class TopCvSettings(SourceSettings):
    searches: list[str] = Field(default_factory=lambda: ["data engineer"])
    # Both are for each search, in each run. A page has 50 cards.
    max_pages: int = Field(3, ge=1, le=50)
    max_details: int = Field(50, ge=0, le=2_500)
    requests_per_second: float = Field(0.25, gt=0)

    @field_validator("searches")
    @classmethod
    def _check_searches(cls, searches: list[str]) -> list[str]:
        for search in searches:
            if not 0 < len(search_slug(search)) <= 100:
                raise ValueError(f"{search!r} is not a search. Give a few words, such as 'data engineer'")
        return searches


class Known(NamedTuple):
    card_digest: str
    has_detail: bool
    detail_failures: int


_NEW = Known("", has_detail=False, detail_failures=0)


class TopCv(Source[TopCvSettings]):
    name = "topcv"
    title = "TopCV"
    settings_type = TopCvSettings
    starter_settings = (
        f"# {TERMS}\n"
        "# It needs jobmarket[browser] and Chromium. To switch it on, uncomment these two lines\n"
        "# [sources.topcv]\n"
        '# searches = ["data engineer"]\n'
    )
    caveat = TERMS

    def __init__(self, settings: TopCvSettings, client: Client, memory: Memory) -> None:
        super().__init__(settings, client, memory)
        self._site = httpx.URL(rebase(SITE, settings.base_url))
        self._host = Host(self._site.netloc.decode(), Pace(1, settings.requests_per_second, Limits()))
        self._one_browser = asyncio.Lock()
        self._blocked: BlockedError | None = None
        # This round's details, for a job that several searches find.
        self._details: dict[str, dict[str, Any]] = {}

    @classmethod
    def rules(cls, board: str) -> BoardRules:
        return BoardRules(FeedKind.WINDOW, shares_ids=True)

    @classmethod
    def watched_boards(cls, settings: TopCvSettings) -> list[str]:
        return list(dict.fromkeys(map(search_slug, settings.searches)))

    @classmethod
    def read(cls, body: bytes) -> Answer:
        # A recording does not say when it was made, so its ages cannot be dated.
        cards = read_listing(body.decode(errors="replace")).cards
        return collect_records(
            Record(card.source_id, record_body(card.fields)) if card else None for card in cards
        )

    async def fetch(self, board: str) -> Answer:
        async with self._one_browser:
            if self._blocked:
                raise self._blocked
            async with open_tab(self._site, self._host) as tab:
                faults: list[str] = []
                listed = await self._read_cards(tab, board, faults)
                cards = {card.source_id: card for card in listed if card}
                known = self._known(board, cards)
                failed = await self._read_details(tab, cards, known, faults)
        records = [self._record(card, known, card.source_id in failed) for card in cards.values()]
        answer = collect_records([*records, *[None] * listed.count(None)], dict.fromkeys(faults))
        cursor = json.dumps(dict(sorted(known.items(), key=lambda item: int(item[0]))[-_REMEMBERED:]))
        return replace(answer, cursor=None if cursor == self.memory.cursor(board) else cursor)

    async def _load(self, tab: Tab, path: str) -> str:
        try:
            return await tab.read(self._site.copy_with(raw_path=path.encode()))
        except BlockedError as error:
            self._blocked = error
            raise

    async def _read_cards(self, tab: Tab, board: str, faults: list[str]) -> list[Card | None]:
        cards: list[Card | None] = []
        for number in range(1, self.settings.max_pages + 1):
            try:
                listing = read_listing(await self._load(tab, f"/tim-viec-lam-{board}?page={number}"))
            except FetchError as error:
                if number == 1:
                    raise
                faults.append(f"page {number}: {error}")
                break
            cards += listing.cards
            if not listing.has_next:
                break
        return cards

    def _known(self, board: str, cards: dict[str, Card]) -> dict[str, Known]:
        """What this search remembers, and which of its cards another search has read the page of."""
        known = self._remembered(board)
        for other in self.memory.fetches().keys() - {board}:
            for source_id, entry in self._remembered(other).items():
                if entry.has_detail and source_id in cards:
                    known[source_id] = known.get(source_id, Known("", True, 0))._replace(has_detail=True)
        return known

    def _remembered(self, board: str) -> dict[str, Known]:
        return {key: Known(*entry) for key, entry in json.loads(self.memory.cursor(board) or "{}").items()}

    async def _read_details(
        self, tab: Tab, cards: dict[str, Card], known: dict[str, Known], faults: list[str]
    ) -> set[str]:
        """Read the pages of the cards that lack one, and give the ids of those that failed."""
        due = [key for key in cards if key not in self._details and not known.get(key, _NEW).has_detail]
        due = [key for key in due if _path(cards[key])]
        # Pages that keep failing must not starve the new ones.
        due.sort(key=lambda key: known.get(key, _NEW).detail_failures)
        failed: set[str] = set()
        in_a_row = 0
        for source_id in due[: self.settings.max_details]:
            if self._blocked or in_a_row >= _FAILURES_IN_A_ROW:
                break
            try:
                self._details[source_id] = read_detail(await self._load(tab, _path(cards[source_id])))
                in_a_row = 0
            except FetchError as error:
                faults.append(f"{error}; the job's page is tried again next time")
                failed.add(source_id)
                in_a_row += 1
        return failed

    def _record(self, card: Card, known: dict[str, Known], has_failed: bool) -> Record:
        before, detail = known.get(card.source_id, _NEW), self._details.get(card.source_id)
        digest = xxh32_hexdigest(record_body(card.fields))
        has_detail = before.has_detail or detail is not None
        known[card.source_id] = Known(digest, has_detail, before.detail_failures + has_failed)
        if digest == before.card_digest and not detail:
            return Record(card.source_id, None)
        fields = (detail or {}) | {name: value for name, value in card.fields.items() if value is not None}
        fields["url"] = SITE + path if (path := _path(card)) else None
        # An age is dated once, at first sight: it would point to another day as the weeks are rounded.
        if before is _NEW and not fields.get("posted_at"):
            fields["posted_at"] = posted_at(card.age, datetime.now(UTC))
        return Record(card.source_id, record_body(fields))


def _path(card: Card) -> str:
    """Only the path of a card's link is used, so that it cannot lead off the site."""
    found = re.fullmatch(r"(?:https?://[^/]*)?(/[\w./%~-]*)", card.fields["url"] or "", re.ASCII)
    return found[1] if found else ""
