"""Lever's postings API: one request gives a company's whole board."""

from pydantic import Field

from jobmarket.observations import Answer
from jobmarket.sources.client import rebase
from jobmarket.sources.company_boards import (
    BoardNames,
    CompanyBoards,
    CompanyBoardSettings,
    default_boards,
    distinct_names,
    starter_table,
)
from jobmarket.sources.records import split_records


class LeverSettings(CompanyBoardSettings):
    boards: BoardNames = default_boards("lever")
    # A board in both lists is asked for in the EU only.
    eu_boards: BoardNames = Field(default_factory=list)
    # Lever's crawl delay.
    requests_per_second: float = Field(1, gt=0)


class Lever(CompanyBoards[LeverSettings]):
    name = "lever"
    title = "Lever"
    settings_type = LeverSettings
    starter_settings = (
        starter_table(name, "jobs.lever.co/<board>") + "# Those at jobs.eu.lever.co/<board>\neu_boards = []\n"
    )

    @classmethod
    def watched_boards(cls, settings: LeverSettings) -> list[str]:
        return distinct_names([*settings.boards, *settings.eu_boards])

    @classmethod
    def read(cls, body: bytes) -> Answer:
        return split_records(body)

    async def fetch(self, board: str) -> Answer:
        host = "api.eu.lever.co" if board in self.settings.eu_boards else "api.lever.co"
        url = rebase(f"https://{host}/v0/postings/{board}", self.settings.base_url)
        return self.read(await self.client.get(url, {"mode": "json"}))
