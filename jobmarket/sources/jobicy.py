"""Jobicy: a window of the newest 100 remote jobs for each industry."""

import re
from datetime import timedelta

from pydantic import Field, field_validator

from jobmarket.http.client import rebase
from jobmarket.observations import Answer, BoardRules, FeedKind
from jobmarket.sources.base import Source, SourceSettings
from jobmarket.sources.company_boards import distinct_names
from jobmarket.sources.polling import PollCap
from jobmarket.sources.records import split_records

EVERY_INDUSTRY = "all"


class JobicySettings(SourceSettings):
    industries: list[str] = Field(default_factory=lambda: ["data-science"])
    requests_per_second: float = Field(1, gt=0)

    @field_validator("industries")
    @classmethod
    def _check_industries(cls, names: list[str]) -> list[str]:
        industries = distinct_names(names)
        for industry in industries:
            if not re.fullmatch(r"[a-z0-9][a-z0-9-]{0,49}", industry):
                raise ValueError(f"{industry!r} is not an industry. Write it as Jobicy does: 'data-science'")
        return industries


class Jobicy(Source[JobicySettings]):
    name = "jobicy"
    title = "Jobicy"
    settings_type = JobicySettings
    starter_settings = (
        "[sources.jobicy]\n"
        '# Each is a feed, asked at most once an hour. "all" is the feed of every industry\n'
        'industries = ["data-science"]\n'
    )
    poll_every = timedelta(hours=6)
    poll_caps = (PollCap(1, timedelta(hours=1)),)

    @classmethod
    def rules(cls, board: str) -> BoardRules:
        return BoardRules(FeedKind.WINDOW, shares_ids=True)

    @classmethod
    def watched_boards(cls, settings: JobicySettings) -> list[str]:
        return list(settings.industries)

    @classmethod
    def read(cls, body: bytes) -> Answer:
        return split_records(body, list_field="jobs")

    async def fetch(self, board: str) -> Answer:
        url = rebase("https://jobicy.com/api/v2/remote-jobs", self.settings.base_url)
        industry = {} if board == EVERY_INDUSTRY else {"industry": board}
        return self.read(await self.client.get(url, {"count": "100", **industry}))
