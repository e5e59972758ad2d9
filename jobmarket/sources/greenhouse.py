"""Greenhouse's job board API: one request gives a company's whole board."""

from jobmarket.http.client import rebase
from jobmarket.observations import Answer
from jobmarket.sources.catalog.focus import Headline
from jobmarket.sources.company_boards import (
    BoardNames,
    CompanyBoards,
    CompanyBoardSettings,
    default_boards,
    starter_table,
)
from jobmarket.sources.pasted import Pasted
from jobmarket.sources.records import split_records
from jobmarket.sources.tags import fetch_if_changed


class GreenhouseSettings(CompanyBoardSettings):
    boards: BoardNames = default_boards("greenhouse")


class Greenhouse(CompanyBoards[GreenhouseSettings]):
    name = "greenhouse"
    title = "Greenhouse"
    settings_type = GreenhouseSettings
    domain = "greenhouse.io"
    address_form = "boards.greenhouse.io/<board>"
    starter_settings = starter_table(name, address_form)
    headline_paths = Headline("title", "location.name", stated_countries="offices.location")
    text_paths = ("content",)

    @classmethod
    def board_in(cls, address: Pasted) -> str | None:
        if address.host.startswith(("boards-api.", "api.")):
            return address.segment_after("v1", "boards")
        if not address.host.startswith(("boards.", "job-boards.")):
            return None
        first = address.segment_after()
        return address.query.get("for", "").lower() if first == "embed" else first

    @classmethod
    def read(cls, body: bytes) -> Answer:
        return split_records(body, list_field="jobs", total_path=("meta", "total"))

    async def fetch(self, board: str) -> Answer:
        return await fetch_if_changed(self, board, f"{self._url(board)}?content=true&pay_transparency=true")

    async def glance(self, board: str) -> Answer:
        return self.read(await self.client.get(self._url(board)))

    def _url(self, board: str) -> str:
        return rebase(f"https://boards-api.greenhouse.io/v1/boards/{board}/jobs", self.settings.base_url)
