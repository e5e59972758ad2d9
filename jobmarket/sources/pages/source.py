"""Careers pages as a source: each address in the settings is a board."""

import re
from functools import cached_property

import httpx
from pydantic import Field, field_validator
from xxhash import xxh32_hexdigest

from jobmarket.http.client import rebase
from jobmarket.http.errors import FetchError
from jobmarket.observations import Answer, BoardRules, FeedKind
from jobmarket.sources.base import Source, SourceSettings
from jobmarket.sources.pages.content import Content, web_links
from jobmarket.sources.pages.crawl import NO_POSTINGS, Crawl
from jobmarket.sources.pages.visitor import Robots, Visitor
from jobmarket.sources.records import collect_records


def board_name(address: str) -> str:
    """Fit for a folder's name. The digest tells apart addresses that differ only in what is left out."""
    url = httpx.URL(address.strip())
    site, path = url.netloc.decode().removeprefix("www."), url.path.rstrip("/")
    words = re.sub(r"[^a-z0-9.]+", "-", f"{site}{path}".lower())[:70].strip(".-")
    return f"{words}-{xxh32_hexdigest(f'{site}{path}?'.encode() + url.query)[:6]}"


class PagesSettings(SourceSettings):
    urls: list[str] = Field(default_factory=list)
    # For each address, in each run.
    max_pages: int = Field(100, ge=1, le=5_000)
    requests_per_second: float = Field(1, gt=0)

    @field_validator("urls")
    @classmethod
    def _check_urls(cls, urls: list[str]) -> list[str]:
        for position, url in enumerate(urls, 1):
            if not web_links(httpx.URL(), [url]):
                raise ValueError(
                    f"entry {position} is not a web address, such as 'https://example.com/careers'"
                )
        return list({board_name(url): url.strip() for url in urls}.values())


class Pages(Source[PagesSettings]):
    name = "pages"
    title = "Careers page"
    settings_type = PagesSettings
    starter_settings = (
        "[sources.pages]\n"
        "# Pages with schema.org JobPosting data. Each is a list of jobs, one job or a sitemap\n"
        '# urls = ["https://example.com/careers", "https://example.org/sitemap.xml"]\n'
        "urls = []\n"
    )

    @classmethod
    def rules(cls, board: str) -> BoardRules:
        # No page says that its list is whole: scripts load more, and sitemaps lag.
        return BoardRules(FeedKind.WINDOW)

    @classmethod
    def watched_boards(cls, settings: PagesSettings) -> list[str]:
        return [board_name(url) for url in settings.urls]

    @classmethod
    def read(cls, body: bytes) -> Answer:
        records = Content(body, httpx.URL(), httpx.URL()).records()
        if not any(records):
            raise FetchError(NO_POSTINGS)
        return collect_records(records)

    @cached_property
    def _robots(self) -> Robots:
        return Robots(self.client)

    async def fetch(self, board: str) -> Answer:
        address = next(url for url in self.settings.urls if board_name(url) == board)
        home = httpx.URL(rebase(address, self.settings.base_url))
        visitor = Visitor(self.client, self._robots, home, self.settings.max_pages)
        return await Crawl(visitor, home, self.memory.cursor(board)).run()
