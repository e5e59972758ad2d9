"""Rippling's job board API: a company's whole list, then the descriptions that are not stored yet."""

import re
from collections import defaultdict
from collections.abc import Container
from typing import Any, NamedTuple

import msgspec
from pydantic import Field
from xxhash import xxh32_hexdigest

from jobmarket.http.client import rebase
from jobmarket.http.errors import FetchError
from jobmarket.observations import Answer, BoardRules, FeedKind, Record
from jobmarket.sources.catalog.focus import Focus, Headline, Scouted
from jobmarket.sources.company_boards import BoardNames, CompanyBoards, CompanyBoardSettings
from jobmarket.sources.details import Detail, with_details
from jobmarket.sources.pasted import Pasted
from jobmarket.sources.records import collect_records, decode_json

_API = ("platform", "api", "ats", "v1", "board")
# It is put into a request, so it must not lead out of the board.
_ID = re.compile(r"[\w-]{1,100}", re.ASCII)
# The rest is the application form, and signed links that change by themselves.
_DETAIL_FIELDS = ("description", "createdOn", "employmentType", "payRangeDetails", "companyName")


class Job(NamedTuple):
    source_id: str
    # As sent, with the labels of all its entries' places as `locations`.
    fields: dict[str, Any]

    @property
    def fingerprint(self) -> str:
        return xxh32_hexdigest(msgspec.json.encode(self.fields, order="sorted"))


class RipplingSettings(CompanyBoardSettings):
    boards: BoardNames = Field(default_factory=list)
    # Of each board. A description costs one request.
    details_per_run: int = Field(200, ge=0)
    # Rippling states no limit.
    requests_per_second: float = Field(2, gt=0)


class Rippling(CompanyBoards[RipplingSettings]):
    name = "rippling"
    title = "Rippling"
    settings_type = RipplingSettings
    domain = "rippling.com"
    address_form = "ats.rippling.com/<board>/jobs"
    starter_settings = (
        f'[sources.rippling]\n# Each is the <board> of {address_form}, such as boards = ["acme"]\n'
        "boards = []\n"
    )
    headline_paths = Headline("name", "locations")

    @classmethod
    def rules(cls, board: str) -> BoardRules:
        # Only a detail names the company.
        return BoardRules(FeedKind.COMPLETE, company=cls.company_of(board) or board)

    @classmethod
    def board_in(cls, address: Pasted) -> str | None:
        if address.host != f"ats.{cls.domain}":
            return address.segment_after(*_API)
        # A locale or "embed" can stand before the name.
        path = "/".join(address.segments).lower()
        found = re.match(r"(?:(?:[^/]+/)??([^/]+)/jobs(?:/|$))|([^/]+)$", path)
        return found and (found[1] or found[2])

    @classmethod
    def read(cls, body: bytes) -> Answer:
        return collect_records(job and _record(job) for job in _jobs(body))

    async def count(self, board: str) -> str:
        return f"{len(self.read(await self._get(board)).records):,}"

    async def fetch(self, board: str) -> Answer:
        return await self._described(board, _jobs(await self._get(board)))

    async def scout(self, board: str, focus: Focus, *, is_followed: bool) -> Scouted:
        jobs = _jobs(await self._get(board))
        listing = collect_records(job and _record(job) for job in jobs)
        watched_count, described = self.pick(board, listing, focus)
        answer = await self._described(board, jobs, described) if watched_count or is_followed else None
        return Scouted(len(listing.records), watched_count, answer)

    async def _described(
        self, board: str, jobs: list[Job | None], only: Container[str] | None = None
    ) -> Answer:
        return await with_details(
            collect_records(job and Record(job.source_id, None) for job in jobs),
            [job for job in jobs if job],
            cursor=self.memory.cursor(board),
            most=self.settings.details_per_run,
            ask=lambda job: self._detail(board, job),
            record=_record,
            only=only,
        )

    async def _get(self, board: str, *below: str) -> bytes:
        url = "/".join(["https://api.rippling.com", *_API, board, "jobs", *below])
        return await self.client.get(rebase(url, self.settings.base_url))

    async def _detail(self, board: str, job: Job) -> Detail:
        sent = decode_json(await self._get(board, job.source_id), Detail)
        if not isinstance(sent.get("description"), dict):
            raise FetchError("the answer holds no description")
        return {name: sent[name] for name in _DETAIL_FIELDS if name in sent}


def _jobs(body: bytes) -> list[Job | None]:
    """A job is sent once per location. None is an entry without a usable id."""
    entries: defaultdict[str, list[dict[str, Any]]] = defaultdict(list)
    for entry in decode_json(body, list[Any]):
        uuid = entry.get("uuid") if isinstance(entry, dict) else None
        entries[uuid if isinstance(uuid, str) and _ID.fullmatch(uuid) else ""].append(entry)
    unreadable = [None] * len(entries.pop("", []))
    return [*(Job(uuid, _merged(sent)) for uuid, sent in entries.items()), *unreadable]


def _merged(entries: list[dict[str, Any]]) -> dict[str, Any]:
    fields = {name: value for name, value in entries[0].items() if name != "workLocation"}
    if places := [entry["workLocation"] for entry in entries if "workLocation" in entry]:
        labels = (place.get("label") if isinstance(place, dict) else place for place in places)
        # Sorted, so that a change of order alone makes no record.
        fields["locations"] = sorted({label for label in labels if label and isinstance(label, str)})
    return fields


def _record(job: Job, detail: Detail | None = None) -> Record:
    return Record(job.source_id, msgspec.json.encode(job.fields | ({"detail": detail} if detail else {})))
