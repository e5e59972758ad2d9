"""Himalayas: a window of the newest remote jobs for each search, read page by page."""

from datetime import timedelta

import msgspec
from pydantic import Field, field_validator

from jobmarket.http.client import rebase
from jobmarket.http.errors import FetchError
from jobmarket.observations import Answer, BoardRules, FeedKind, Outcome, Record
from jobmarket.sources.base import Source, SourceSettings
from jobmarket.sources.company_boards import distinct_names
from jobmarket.sources.records import decode_json, split_records

PAGE_SIZE = 20


class HimalayasSettings(SourceSettings):
    queries: list[str] = Field(default_factory=lambda: ["data engineer", "analytics engineer", "etl"])
    # The size of the window, so stopping here is no fault.
    pages: int = Field(5, ge=1, le=100)
    # Himalayas throttles at a limit that it does not state.
    requests_per_second: float = Field(1, gt=0)

    @field_validator("queries")
    @classmethod
    def _check_queries(cls, texts: list[str]) -> list[str]:
        queries = distinct_names(" ".join(text.split()) for text in texts)
        for query in queries:
            if not (0 < len(query) <= 100 and query.isprintable()):
                raise ValueError(f"{query!r} is not a search. Give a few words, such as 'data engineer'")
        return queries


class Himalayas(Source[HimalayasSettings]):
    name = "himalayas"
    title = "Himalayas"
    settings_type = HimalayasSettings
    starter_settings = (
        "[sources.himalayas]\n"
        'queries = ["data engineer", "analytics engineer", "etl"]\n'
        "pages = 5  # of 20 postings for each query, newest first\n"
    )
    poll_every = timedelta(hours=6)

    @classmethod
    def rules(cls, board: str) -> BoardRules:
        return BoardRules(FeedKind.WINDOW, shares_ids=True)

    @classmethod
    def watched_boards(cls, settings: HimalayasSettings) -> list[str]:
        return list(settings.queries)

    @classmethod
    def read(cls, body: bytes) -> Answer:
        return split_records(body, list_field="jobs", id_field="guid")

    async def fetch(self, board: str) -> Answer:
        url = rebase("https://himalayas.app/jobs/api/search", self.settings.base_url)
        # A posting that arrives between two requests pushes another onto the next page as well.
        records: dict[str, Record] = {}
        faults, unreadable = [], 0
        for number in range(1, self.settings.pages + 1):
            try:
                body = await self.client.get(url, {"q": board, "sort": "recent", "page": number})
                page, is_last = self.read(body), _is_last_page(body, number)
            except FetchError as error:
                if number == 1:
                    raise
                faults.append(f"page {number}: {error}")
                break
            new = {record.source_id: record for record in page.records if record.source_id not in records}
            if len(page.records) >= PAGE_SIZE and not new:
                faults.append(f"page {number} only repeats earlier pages")
                break
            records |= new
            unreadable += page.unreadable_count
            if page.detail:
                faults.append(f"page {number}: {page.detail}")
            if is_last:
                break
        outcome = Outcome.PARTIAL if faults else Outcome.OK
        return Answer(outcome, list(records.values()), "; ".join(faults), unreadable)


class _Page(msgspec.Struct):
    jobs: list[msgspec.Raw]
    total: object = msgspec.field(name="totalCount", default=None)


def _is_last_page(body: bytes, number: int) -> bool:
    page = decode_json(body, _Page)
    # A short page need not be the last, so its length counts only where no total is stated.
    if isinstance(page.total, int) and page.total > 0:
        return not page.jobs or page.total <= number * PAGE_SIZE
    return len(page.jobs) < PAGE_SIZE
