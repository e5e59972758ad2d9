"""One board's round: its lists first, then as many of the listed pages as are due and allowed."""

import json
from collections import deque
from typing import NamedTuple

import httpx

from jobmarket.http.addresses import RefusedError, origin
from jobmarket.http.errors import FetchError
from jobmarket.observations import Answer, Outcome, Record
from jobmarket.sources.pages.content import Content, looks_like_jobs, page_key, web_links
from jobmarket.sources.pages.sitemaps import Sitemap, is_sitemap, read_sitemap, unpacked
from jobmarket.sources.pages.visitor import Page, Visitor

MOST_LISTS = 25
MOST_LINKS = 5_000
NO_POSTINGS = "found no schema.org JobPosting data: no jobs, a block page, or a page that needs JavaScript"
_GONE = (httpx.codes.NOT_FOUND, httpx.codes.GONE)


class Link(NamedTuple):
    url: httpx.URL
    lastmod: str


class Reading(NamedTuple):
    """What a page held when it was last read."""

    lastmod: str
    source_ids: list[str]


class Crawl:
    def __init__(self, visitor: Visitor, home: httpx.URL, cursor: str | None) -> None:
        self._visitor = visitor
        self._home = home
        self._cursor = cursor
        # In the order in which they were read, so that the longest unread has the next turn.
        self._readings = {key: Reading(*entry) for key, entry in json.loads(cursor or "{}").items()}
        self._links: dict[str, Link] = {}
        self._on_lists: dict[str, Record] = {}
        self._on_pages: dict[str, Record] = {}
        self._faults: list[str] = []
        self._refusals: list[str] = []
        self._unreadable = 0

    async def run(self) -> Answer:
        await self._read_lists()
        # After a fault, a page that is not listed may be on a list that was not read.
        if not self._faults:
            self._readings = {key: reading for key, reading in self._readings.items() if key in self._links}
        await self._read_pages()
        return self._answer()

    async def _read_lists(self) -> None:
        waiting = deque(self._take_list(await self._visitor.visit(self._home)))
        seen = {self._key(self._home)}
        while waiting:
            url = waiting.popleft()
            if self._key(url) in seen:
                continue
            if len(seen) >= MOST_LISTS or self._visitor.is_spent:
                self._faults.append(f"stopped after {len(seen)} list pages or sitemaps")
                break
            seen.add(self._key(url))
            try:
                waiting += self._take_list(await self._visitor.visit(url))
            except RefusedError as error:
                self._refusals.append(str(error))
            except FetchError as error:
                self._faults.append(str(error))
        self._links = {key: link for key, link in self._links.items() if key not in seen}

    def _take_list(self, page: Page) -> list[httpx.URL]:
        """Note what a list page or a sitemap holds, and give the further lists that it leads to."""
        body = unpacked(page.reply.body)
        if is_sitemap(body):
            return self._take_sitemap(page.url, read_sitemap(body))
        content = self._content(page)
        self._on_lists |= self._readable(content.records())
        if content.is_job_page and not self._links:
            return []
        self._add_links([Link(url, "") for url in content.job_links()])
        return content.next_pages()

    def _take_sitemap(self, url: httpx.URL, sitemap: Sitemap) -> list[httpx.URL]:
        links = [
            Link(to, lastmod) for loc, lastmod in sitemap.entries.items() for to in web_links(url, [loc])
        ]
        # A whole site's map is mostly other things.
        if sitemap.is_index or not looks_like_jobs(url):
            links = [link for link in links if looks_like_jobs(link.url)] or links
        if sitemap.is_index:
            return [link.url for link in links]
        self._add_links(links)
        return []

    def _add_links(self, links: list[Link]) -> None:
        for link in links:
            key = self._key(link.url)
            if key not in self._links and len(self._links) >= MOST_LINKS:
                self._faults.append(f"more than {MOST_LINKS:,} pages are listed")
                return
            self._links.setdefault(key, link)

    async def _read_pages(self) -> None:
        new = [key for key in self._links if key not in self._readings]
        known = {key: reading for key, reading in self._readings.items() if key in self._links}
        changed = [key for key in known if known[key].lastmod != self._links[key].lastmod]
        undated = [key for key in known if not known[key].lastmod and not self._links[key].lastmod]
        due = new + changed
        for position, key in enumerate(due + undated):
            if self._visitor.is_spent:
                if position < len(due):
                    self._faults.append(f"pages left for the next run: {len(due) - position}")
                return
            await self._read_page(key, self._links[key])

    async def _read_page(self, key: str, link: Link) -> None:
        try:
            found = self._content(await self._visitor.visit(link.url, _GONE))
        except FetchError as error:
            had_postings = key in self._readings and self._readings[key].source_ids
            is_refused = isinstance(error, RefusedError)
            # Lists also link to other sites, whose troubles say nothing about this board.
            is_fault = not is_refused and (had_postings or origin(link.url) == origin(self._home))
            (self._faults if is_fault else self._refusals).append(str(error))
            before = self._readings.pop(key, Reading("", []))
            # With no lastmod it is due again, but behind the pages that have not been tried.
            self._readings[key] = Reading("", before.source_ids if is_fault else [])
            return
        # A closed job's page often redirects to the list.
        is_list = self._key(found.url) == self._key(self._home)
        records = [] if is_list else found.records(was_listed=True)
        readable = self._readable(records)
        self._on_pages |= readable
        before = self._readings.pop(key, Reading("", []))
        if None in records:
            self._readings[key] = Reading("", sorted({*readable, *before.source_ids}))
        else:
            self._readings[key] = Reading(link.lastmod, list(readable))

    def _answer(self) -> Answer:
        records = dict(self._on_lists)
        for key, reading in self._readings.items():
            if key in self._links and reading.source_ids:
                # A job's own page says more than the list does.
                records.pop(key, None)
                records |= {source_id: Record(source_id, None) for source_id in reading.source_ids}
        records |= self._on_pages
        if self._unreadable:
            self._faults.append(f"postings that could not be read: {self._unreadable}")
        details = list(dict.fromkeys(self._faults))[:3]
        if self._refusals:
            details.append(f"links not followed: {len(self._refusals)} ({self._refusals[0]})")
        outcome = Outcome.PARTIAL if self._faults else Outcome.OK
        if not records:
            outcome, details = Outcome.FAILED, details if self._faults else [NO_POSTINGS, *details]
        cursor = json.dumps(dict(list(self._readings.items())[-2 * MOST_LINKS :]), separators=(",", ":"))
        changed = None if cursor == self._cursor else cursor
        return Answer(outcome, list(records.values()), "; ".join(details), self._unreadable, changed)

    def _readable(self, records: list[Record | None]) -> dict[str, Record]:
        self._unreadable += records.count(None)
        return {record.source_id: record for record in records if record}

    def _content(self, page: Page) -> Content:
        return Content(page.reply.body, page.url, self._home, page.reply.headers.get("Content-Type", ""))

    def _key(self, url: httpx.URL) -> str:
        return page_key(url, self._home)
