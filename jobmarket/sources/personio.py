"""Personio's XML feed: one request gives a company's whole board."""

import re
from dataclasses import replace
from typing import Annotated, Any
from urllib.parse import quote
from xml.etree.ElementTree import Element, ParseError

import msgspec
from defusedxml import DefusedXmlException, ElementTree
from pydantic import AfterValidator, Field

from jobmarket.http.errors import FetchError
from jobmarket.observations import Answer, BoardRules, FeedKind, Record
from jobmarket.sources.catalog.focus import Headline
from jobmarket.sources.company_boards import CompanyBoards, CompanyBoardSettings, distinct_names
from jobmarket.sources.links import GoneError, Listing
from jobmarket.sources.pasted import Pasted
from jobmarket.sources.records import collect_records

Position = dict[str, Any]

_TEXTS = ("id", "name", "subcompany", "office", "department", "employmentType", "schedule", "createdAt")
# XML forbids these, and one that was pasted into a description would cost the whole board.
_CONTROLS = bytes(set(range(32)) - set(b"\t\n\r"))


def _check_names(names: list[str]) -> list[str]:
    boards = distinct_names(names)
    for board in boards:
        if not re.fullmatch(r"[a-z0-9][a-z0-9_-]{0,62}", board):
            raise ValueError(f"{board!r} is not a board name. Give 'acme' for acme.jobs.personio.de")
    return boards


class PersonioSettings(CompanyBoardSettings):
    boards: Annotated[list[str], AfterValidator(_check_names)] = Field(default_factory=list)
    # Across all boards. Personio states no limit.
    requests_per_second: float = Field(1, gt=0)


class Personio(CompanyBoards[PersonioSettings]):
    name = "personio"
    title = "Personio"
    settings_type = PersonioSettings
    limits_span_hosts = True
    domain = "personio.de"
    address_form = "<board>.jobs.personio.de"
    starter_settings = (
        f'[sources.personio]\n# Each is the <board> of {address_form} or .com, such as boards = ["acme"]\n'
        "boards = []\n"
    )
    headline_paths = Headline("name", "office", "additionalOffices")
    text_paths = ("jobDescriptions",)

    @classmethod
    def rules(cls, board: str) -> BoardRules:
        # Only some boards name their company.
        return BoardRules(FeedKind.COMPLETE, company=cls.company_of(board) or board)

    @classmethod
    def owns(cls, address: Pasted) -> bool:
        return address.is_under(cls.domain) or address.is_under("personio.com")

    @classmethod
    def board_in(cls, address: Pasted) -> str | None:
        found = re.fullmatch(r"([\w-]+)\.jobs\.personio\.(?:de|com)", address.host)
        return found[1] if found else None

    @classmethod
    def read(cls, body: bytes) -> Answer:
        return _answer(_positions(body))

    async def fetch(self, board: str) -> Answer:
        try:
            return await self._fetch(f"https://{board}.jobs.personio.de")
        except GoneError:
            return await self._fetch(f"https://{board}.jobs.personio.com")

    async def _fetch(self, site: str) -> Answer:
        positions, note = await self._get(f"{site}/xml?language=en"), ""
        for position in positions:
            position["url"] = f"{site}/job/{quote(position['id'] or '', safe='')}"
        # A text that has no English version comes only in the board's own language.
        if untranslated := [position for position in positions if not position["jobDescriptions"]]:
            try:
                texts = {each["id"]: each["jobDescriptions"] for each in await self._get(f"{site}/xml")}
            except FetchError as error:
                texts, note = {}, f"descriptions in the board's own language were not read: {error}"
            for position in untranslated:
                position["jobDescriptions"] = texts.get(position["id"])
        answer = _answer(positions)
        return replace(answer, detail="; ".join(filter(None, [answer.detail, note])))

    async def _get(self, url: str) -> list[Position]:
        return _positions(await Listing(self.client, url, self.settings.base_url).get())


def _answer(positions: list[Position]) -> Answer:
    return collect_records(
        Record(position["id"], msgspec.json.encode(position)) if position["id"] else None
        for position in positions
    )


def _positions(body: bytes) -> list[Position]:
    # The parser's own messages can quote the answer, so none is passed on.
    try:
        root = ElementTree.fromstring(body.translate(None, _CONTROLS).lstrip())
    except DefusedXmlException:
        raise FetchError("the answer declares entities of its own, which are not read") from None
    except (ParseError, LookupError, ValueError):
        raise FetchError("the answer is not whole XML: it is cut short, malformed or a web page") from None
    positions = root.findall("position")
    if root.tag != "workzag-jobs" or (len(root) and not positions):
        raise FetchError("the answer is not a list of positions: perhaps a block page")
    return [_position(element) for element in positions]


def _position(element: Element) -> Position:
    """The feed leaves out what a position does not have, so that is an explicit null."""
    sections = [
        {"name": _text(section.find("name")), "value": value}
        for section in element.iterfind("jobDescriptions/jobDescription")
        if (value := _text(section.find("value")))
    ]
    return {name: _text(element.find(name)) for name in _TEXTS} | {
        "additionalOffices": [_text(office) for office in element.iterfind("additionalOffices/office")],
        "salaryInformation": {part.tag: _text(part) for part in element.iterfind("salaryInformation/*")}
        or None,
        "jobDescriptions": sections or None,
    }


def _text(element: Element | None) -> str | None:
    return None if element is None else (element.text or "").strip() or None
