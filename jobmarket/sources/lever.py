"""Lever's postings API: one request gives a company's whole board."""

from typing import Annotated

from pydantic import AfterValidator, Field

from jobmarket.http.client import rebase
from jobmarket.http.errors import FetchError
from jobmarket.observations import Answer
from jobmarket.sources.catalog.focus import Headline
from jobmarket.sources.company_boards import (
    CompanyBoards,
    CompanyBoardSettings,
    check_board_name,
    default_boards,
    distinct_names,
    starter_table,
)
from jobmarket.sources.pasted import Pasted
from jobmarket.sources.records import split_records
from jobmarket.sources.tags import fetch_if_changed


def _spellings(names: list[str]) -> list[str]:
    """Lever minds case, so capitals are kept. Of two spellings of a board, the last with capitals counts."""
    by_board: dict[str, str] = {}
    for name in map(str.strip, names):
        check_board_name(name)
        if name.lower() not in by_board or name != name.lower():
            by_board[name.lower()] = name
    return list(by_board.values())


BoardNames = Annotated[list[str], AfterValidator(_spellings)]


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
    headline_paths = Headline(
        "text", "categories.location", "categories.allLocations", "country", "workplaceType"
    )
    text_paths = (
        *("description", "descriptionPlain", "descriptionBody", "descriptionBodyPlain", "lists"),
        *("opening", "openingPlain", "additional", "additionalPlain"),
    )

    @classmethod
    def watched_boards(cls, settings: LeverSettings) -> list[str]:
        return distinct_names([*settings.boards, *settings.eu_boards])

    @classmethod
    def asked_names(cls, settings: LeverSettings) -> list[str]:
        return _spellings([*settings.boards, *settings.eu_boards])

    @classmethod
    def board_in(cls, address: Pasted) -> str | None:
        prefix = ("v0", "postings") if address.host.startswith("api.") else ()
        is_named = address.host.startswith(("api.", "jobs.")) and address.segment_after(*prefix)
        return address.segments[len(prefix)] if is_named else None

    @classmethod
    def setting_for(cls, address: Pasted) -> str:
        return "eu_boards" if address.is_under("eu.lever.co") else "boards"

    @classmethod
    def read(cls, body: bytes) -> Answer:
        return split_records(body)

    async def fetch(self, board: str) -> Answer:
        name = next(name for name in self.asked_names(self.settings) if name.lower() == board)
        try:
            return await self._fetch(name)
        except FetchError as error:
            # People also write a company's name with a capital that its address lacks.
            if name == board or not str(error).startswith("HTTP 404"):
                raise
            return await self._fetch(board)

    async def _fetch(self, name: str) -> Answer:
        is_in_eu = name.lower() in distinct_names(self.settings.eu_boards)
        host = "api.eu.lever.co" if is_in_eu else "api.lever.co"
        url = rebase(f"https://{host}/v0/postings/{name}", self.settings.base_url)
        return await fetch_if_changed(self, name.lower(), f"{url}?mode=json")
