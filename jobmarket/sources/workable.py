"""Workable's widget API: one request gives a company's whole board."""

from collections import defaultdict
from typing import Any

import msgspec
from pydantic import Field

from jobmarket.http.client import rebase
from jobmarket.observations import Answer, Record
from jobmarket.sources.catalog.focus import Headline
from jobmarket.sources.company_boards import BoardNames, CompanyBoards, CompanyBoardSettings
from jobmarket.sources.pasted import Pasted
from jobmarket.sources.records import collect_records, decode_json

# Parts of Workable's addresses that stand where a company's name can.
_OWN_HOSTS = ("apply", "www", "jobs", "help", "resources")
_OWN_PATHS = ("j", "api")


class _Account(msgspec.Struct):
    jobs: list[Any]
    name: Any = None


class WorkableSettings(CompanyBoardSettings):
    boards: BoardNames = Field(default_factory=list)
    # More at once get 429.
    concurrency: int = Field(2, ge=1, le=64)
    # So does one a second, with a Retry-After of up to a day.
    requests_per_second: float = Field(0.5, gt=0)


class Workable(CompanyBoards[WorkableSettings]):
    name = "workable"
    title = "Workable"
    settings_type = WorkableSettings
    domain = "workable.com"
    address_form = "apply.workable.com/<board>"
    starter_settings = (
        f'[sources.workable]\n# Each is the <board> of {address_form}, such as boards = ["acme"]\n'
        "boards = []\n"
    )
    headline_paths = Headline("jobs.title", "jobs.city", "jobs.locations.country", "jobs.country")
    text_paths = ("jobs.description",)

    @classmethod
    def board_in(cls, address: Pasted) -> str | None:
        subdomain = address.host.removesuffix(cls.domain).rstrip(".")
        if subdomain and subdomain not in _OWN_HOSTS:
            return subdomain
        if in_api := address.segment_after("api", "v1", "widget", "accounts"):
            return in_api
        first = address.segment_after()
        return first if subdomain == "apply" and first not in _OWN_PATHS else None

    @classmethod
    def read(cls, body: bytes) -> Answer:
        """A posting is sent once per location. Its record holds all those entries, and the company's name."""
        account = decode_json(body, _Account)
        entries: defaultdict[str, list[dict[str, Any]]] = defaultdict(list)
        for job in account.jobs:
            shortcode = job.get("shortcode") if isinstance(job, dict) else None
            entries[str(shortcode).strip() if type(shortcode) in (str, int) else ""].append(job)
        unreadable = [None] * len(entries.pop("", []))
        records = [
            # Sorted, so that a change of order alone makes no record.
            Record(shortcode, msgspec.json.encode({"name": account.name, "jobs": sorted(jobs, key=_place)}))
            for shortcode, jobs in entries.items()
        ]
        return collect_records([*records, *unreadable])

    async def fetch(self, board: str) -> Answer:
        return self.read(await self.client.get(self._url(board), {"details": "true"}))

    async def glance(self, board: str) -> Answer:
        return self.read(await self.client.get(self._url(board)))

    def _url(self, board: str) -> str:
        return rebase(f"https://apply.workable.com/api/v1/widget/accounts/{board}", self.settings.base_url)


def _place(job: dict[str, Any]) -> list[str]:
    return [str(job.get(part)) for part in ("country", "state", "city")]
