"""Ashby's posting API: one request gives a company's whole board."""

from urllib.parse import unquote

from pydantic import field_validator

from jobmarket.http.client import rebase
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


class AshbySettings(CompanyBoardSettings):
    boards: list[str] = default_boards("ashby")

    @field_validator("boards")
    @classmethod
    def _check_boards(cls, names: list[str]) -> list[str]:
        boards = distinct_names(map(unquote, names))
        for board in boards:
            check_board_name(board, may_hold_spaces=True)
        return boards


class Ashby(CompanyBoards[AshbySettings]):
    name = "ashby"
    title = "Ashby"
    settings_type = AshbySettings
    domain = "ashbyhq.com"
    address_form = "jobs.ashbyhq.com/<board>"
    starter_settings = starter_table(name, address_form)
    headline_paths = Headline(
        "title",
        "location",
        "secondaryLocations.location",
        "address.postalAddress.addressCountry",
        "workplaceType",
    )
    text_paths = ("descriptionHtml", "descriptionPlain")

    @classmethod
    def board_in(cls, address: Pasted) -> str | None:
        if address.host.startswith("api."):
            return address.segment_after("posting-api", "job-board")
        return address.segment_after() if address.host.startswith("jobs.") else None

    @classmethod
    def board_named(cls, name: str) -> str:
        return unquote(name)

    @classmethod
    def read(cls, body: bytes) -> Answer:
        # An unlisted posting is meant only for people who were given its link.
        return split_records(body, list_field="jobs", listed_field="isListed")

    async def fetch(self, board: str) -> Answer:
        url = rebase(f"https://api.ashbyhq.com/posting-api/job-board/{board}", self.settings.base_url)
        return await fetch_if_changed(self, board, f"{url}?includeCompensation=true")
