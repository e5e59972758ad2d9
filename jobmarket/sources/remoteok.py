"""Remote OK: a window of the newest postings, and one more for each tag."""

import re
from dataclasses import replace
from datetime import timedelta

from pydantic import Field, field_validator

from jobmarket.http.client import rebase
from jobmarket.observations import Answer, BoardRules, FeedKind, Record
from jobmarket.sources.base import Source, SourceSettings
from jobmarket.sources.company_boards import distinct_names
from jobmarket.sources.records import split_records
from jobmarket.sources.remoteok_footer import cut_footers

MAIN_FEED = "all"


class RemoteOkSettings(SourceSettings):
    tags: list[str] = Field(default_factory=lambda: ["data"])
    # Remote OK's crawl delay.
    requests_per_second: float = Field(1, gt=0)

    @field_validator("tags")
    @classmethod
    def _check_tags(cls, names: list[str]) -> list[str]:
        tags = distinct_names(names)
        for tag in tags:
            if not re.fullmatch(r"\.?[a-z0-9][a-z0-9 .+#_-]{0,49}", tag):
                raise ValueError(f"{tag!r} is not a tag. Give one tag per entry, such as 'data'")
        return tags


class RemoteOk(Source[RemoteOkSettings]):
    name = "remoteok"
    title = "Remote OK"
    settings_type = RemoteOkSettings
    starter_settings = '[sources.remoteok]\n# Each tag is a feed beside the main one\ntags = ["data"]\n'
    # The main feed holds 100 postings, and a single missed day has lost all overlap.
    poll_every = timedelta(hours=6)

    @classmethod
    def rules(cls, board: str) -> BoardRules:
        if board == MAIN_FEED:
            return BoardRules(FeedKind.WINDOW, shares_ids=True, never_empty=True, ordered_window=True)
        return BoardRules(FeedKind.WINDOW, shares_ids=True, max_age_days=30)

    @classmethod
    def watched_boards(cls, settings: RemoteOkSettings) -> list[str]:
        return distinct_names([MAIN_FEED, *settings.tags])

    @classmethod
    def read(cls, body: bytes) -> Answer:
        answer = split_records(body, opens_with_notice=True)
        bodies = cut_footers([bytes(record.body or b"") for record in answer.records])
        ids = (record.source_id for record in answer.records)
        return replace(answer, records=list(map(Record, ids, bodies)))

    async def fetch(self, board: str) -> Answer:
        url = rebase("https://remoteok.com/api", self.settings.base_url)
        return self.read(await self.client.get(url, None if board == MAIN_FEED else {"tags": board}))
