"""Lever's postings API: one request gives a company's whole board."""

from pydantic import Field

from jobmarket.http.client import rebase
from jobmarket.observations import Answer
from jobmarket.sources.company_boards import (
    BoardNames,
    CompanyBoards,
    CompanyBoardSettings,
    default_boards,
    distinct_names,
    starter_table,
)
from jobmarket.sources.pasted import Pasted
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
    domain = "lever.co"
    address_form = "jobs.lever.co/<board>"
    starter_settings = (
        starter_table(name, address_form) + "# Those at jobs.eu.lever.co/<board>\neu_boards = []\n"
    )

    @classmethod
    def watched_boards(cls, settings: LeverSettings) -> list[str]:
        return distinct_names([*settings.boards, *settings.eu_boards])

    @classmethod
    def board_in(cls, address: Pasted) -> str | None:
        if address.host.startswith("api."):
            return address.segment_after("v0", "postings")
        return address.segment_after() if address.host.startswith("jobs.") else None

    @classmethod
    def setting_for(cls, address: Pasted) -> str:
        return "eu_boards" if address.is_under("eu.lever.co") else "boards"

    @classmethod
    def read(cls, body: bytes) -> Answer:
        return split_records(body)

    async def fetch(self, board: str) -> Answer:
        host = "api.eu.lever.co" if board in self.settings.eu_boards else "api.lever.co"
        url = rebase(f"https://{host}/v0/postings/{board}", self.settings.base_url)
        return self.read(await self.client.get(url, {"mode": "json"}))
