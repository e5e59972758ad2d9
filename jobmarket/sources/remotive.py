"""Remotive: one small sample of its remote jobs, whatever is asked for."""

from datetime import timedelta

from jobmarket.http.client import rebase
from jobmarket.observations import Answer, BoardRules, FeedKind
from jobmarket.sources.base import Source, SourceSettings
from jobmarket.sources.polling import PollCap
from jobmarket.sources.records import split_records


class Remotive(Source[SourceSettings]):
    name = "remotive"
    title = "Remotive"
    settings_type = SourceSettings
    starter_settings = "[sources.remotive]\n# A small sample without filters, asked at most 4 times a day\n"
    caveat = (
        "Remotive ignores its filters and serves a small fixed sample. It is asked at most 4 times a day."
    )
    poll_every = timedelta(hours=6)
    poll_caps = (PollCap(4, timedelta(days=1)), PollCap(2, timedelta(minutes=1)))
    is_fixed_sample = True

    @classmethod
    def rules(cls, board: str) -> BoardRules:
        return BoardRules(FeedKind.WINDOW, shares_ids=True)

    @classmethod
    def watched_boards(cls, settings: SourceSettings) -> list[str]:
        return ["all"]

    @classmethod
    def read(cls, body: bytes) -> Answer:
        return split_records(body, list_field="jobs", total_path=("job-count",))

    async def fetch(self, board: str) -> Answer:
        url = rebase("https://remotive.com/api/remote-jobs", self.settings.base_url)
        return self.read(await self.client.get(url))
