"""Arbeitnow: a window of the newest jobs, most of them in Germany, in pages that link to each other."""

import re
from collections.abc import Iterable, Sequence
from datetime import timedelta
from typing import Any

import msgspec
from pydantic import Field

from jobmarket.observations import Answer, BoardRules, FeedKind, Record
from jobmarket.sources.base import Source, SourceSettings
from jobmarket.sources.links import Listing, Page
from jobmarket.sources.records import collect_records, decode_json

# The site's own link, which is worded in several ways and is no part of the posting. It can be escaped.
_FOOTER = re.compile(
    r"(?:<p>|&lt;p&gt;)Find (?:more )?(?:<|&lt;)a href=\S{0,7}https://www\.arbeitnow\..{0,200} on Arbeitnow"
    r"(?:</\w+>|&lt;/\w+&gt;|\s)*\Z"
)


class _Sent(msgspec.Struct):
    data: list[Any]
    links: Any = None


class ArbeitnowSettings(SourceSettings):
    # The size of the window, so stopping here is no fault.
    pages: int = Field(5, ge=1, le=50)
    # Arbeitnow asks for moderate use.
    requests_per_second: float = Field(0.5, gt=0)


class Arbeitnow(Source[ArbeitnowSettings]):
    name = "arbeitnow"
    title = "Arbeitnow"
    settings_type = ArbeitnowSettings
    starter_settings = "[sources.arbeitnow]\npages = 5  # of 100 postings, newest first, most in Germany\n"
    poll_every = timedelta(hours=6)

    @classmethod
    def rules(cls, board: str) -> BoardRules:
        return BoardRules(FeedKind.WINDOW, shares_ids=True, never_empty=True)

    @classmethod
    def watched_boards(cls, settings: ArbeitnowSettings) -> list[str]:
        return ["all"]

    @classmethod
    def read(cls, body: bytes) -> Answer:
        return _answer(_read_page(body).records)

    async def fetch(self, board: str) -> Answer:
        url = "https://www.arbeitnow.com/api/job-board-api?page=1"
        pages = await Listing(self.client, url, self.settings.base_url).pages(_read_page, self.settings.pages)
        return _answer(pages.records, pages.faults)


def _answer(records: Sequence[Record | None], faults: Iterable[str] = ()) -> Answer:
    # A posting that arrives between two requests pushes another onto the next page as well.
    distinct = {record.source_id: record for record in records if record}
    return collect_records([*distinct.values(), *(None for record in records if not record)], faults)


def _read_page(body: bytes) -> Page:
    sent = decode_json(body, _Sent)
    next_link = sent.links.get("next") if isinstance(sent.links, dict) else None
    return Page([_record(job) for job in sent.data], next_link)


def _record(job: object) -> Record | None:
    if not (isinstance(job, dict) and isinstance(slug := job.get("slug"), str) and slug.strip()):
        return None
    if isinstance(description := job.get("description"), str):
        job["description"] = _FOOTER.sub("", description)
    return Record(slug.strip(), msgspec.json.encode(job))
