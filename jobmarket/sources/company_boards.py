"""What the services that list a company's whole board have in common."""

import csv
import re
import textwrap
from abc import abstractmethod
from collections.abc import Iterable
from dataclasses import replace
from functools import cache
from importlib.resources import files
from typing import Annotated, ClassVar, TypeVar

from pydantic import AfterValidator

from jobmarket.observations import Answer, BoardRules, FeedKind
from jobmarket.sources.base import Source, SourceSettings
from jobmarket.sources.catalog import Entry, entries
from jobmarket.sources.catalog.focus import Focus, Headline, Picks, Scouted, read_headlines, without_texts
from jobmarket.sources.pasted import Pasted


def distinct_names(names: Iterable[str]) -> list[str]:
    """Trimmed and in lower case, each once: two spellings are one board."""
    return list(dict.fromkeys(name.strip().lower() for name in names))


def check_board_name(name: str, *, may_hold_spaces: bool = False) -> None:
    if not re.fullmatch(rf"[A-Za-z0-9][\w.{' ' * may_hold_spaces}-]{{0,99}}", name, re.ASCII):
        raise ValueError(
            f"{name!r} is not a board name. Give only the company's part of its careers address, "
            "such as 'stripe' for boards.greenhouse.io/stripe"
        )


def _check_board_names(names: list[str]) -> list[str]:
    boards = distinct_names(names)
    for board in boards:
        check_board_name(board)
    return boards


BoardNames = Annotated[list[str], AfterValidator(_check_board_names)]


@cache
def _companies(source: str) -> dict[str, str]:
    rows = csv.DictReader(files("jobmarket.sources").joinpath("boards.csv").read_text("utf-8").splitlines())
    return {row["board"].lower(): row["company"] for row in rows if row["source"] == source}


def default_boards(source: str) -> list[str]:
    return list(_companies(source))


def starter_table(source: str, address: str) -> str:
    """The source's settings table, with the default boards written out so that they can be edited."""
    names = " ".join(f'"{board}",' for board in default_boards(source))
    lines = textwrap.indent(textwrap.fill(names, 96, break_on_hyphens=False), "    ")
    return f"[sources.{source}]\n# Each is the <board> of {address}\nboards = [\n{lines}\n]\n"


class CompanyBoardSettings(SourceSettings):
    boards: BoardNames


BoardSettingsT = TypeVar("BoardSettingsT", bound=CompanyBoardSettings)


class CompanyBoards(Source[BoardSettingsT]):
    """A service whose answer is a whole board, so that a missing posting has closed."""

    # Addresses under this domain are the service's.
    domain: ClassVar[str]
    # A board's address, as shown to a user.
    address_form: ClassVar[str]
    # Where a record has what scouting judges it by, and its descriptions.
    headline_paths: ClassVar[Headline]
    text_paths: ClassVar[tuple[str, ...]]

    @classmethod
    def owns(cls, address: Pasted) -> bool:
        return address.is_under(cls.domain)

    @classmethod
    def asked_names(cls, settings: BoardSettingsT) -> list[str]:
        """The boards as the service is asked for them, which may be in another case than they are kept."""
        return cls.watched_boards(settings)

    @classmethod
    @abstractmethod
    def board_in(cls, address: Pasted) -> str | None:
        """The settings entry for the board that an address of the service names, if it names one."""

    @classmethod
    def setting_for(cls, address: Pasted) -> str:
        """The list that the address's board belongs in."""
        return "boards"

    async def count(self, board: str) -> str:
        """How many postings the board lists, for a user. Raises FetchError if it does not answer."""
        return f"{len((await self.fetch(board)).records):,}"

    @classmethod
    def rules(cls, board: str) -> BoardRules:
        return BoardRules(FeedKind.COMPLETE, company=cls.company_of(board))

    @classmethod
    def watched_boards(cls, settings: BoardSettingsT) -> list[str]:
        return list(settings.boards)

    @classmethod
    def catalog_board(cls, entry: str) -> str:
        """The name that scouting knows a board by, from its name or its entry in the settings."""
        return cls.board_named(entry.lower())

    @classmethod
    @cache
    def catalog(cls) -> dict[str, Entry]:
        """The best known first."""
        boards: dict[str, Entry] = {}
        for entry in entries(cls.name):
            boards.setdefault(cls.catalog_board(entry.text), entry)
        return boards

    @classmethod
    def company_of(cls, board: str) -> str | None:
        entry = cls.catalog().get(board.lower())
        return _companies(cls.name).get(board.lower()) or (entry and entry.company) or None

    async def glance(self, board: str) -> Answer | None:
        """The board's list without descriptions, if the service has one."""
        return None

    async def scout(self, board: str, focus: Focus, *, is_followed: bool) -> Scouted:
        """Ask for a catalog board. Every posting is kept, but only the descriptions that `focus` picks."""
        light = None if is_followed else await self.glance(board)
        if light and not self.pick(board, light, focus).watched_count:
            return Scouted(len(light.records), 0)
        self.kept_for = focus.key
        answer = await self.fetch(board)
        if any(record.body is None for record in answer.records):
            return Scouted(len(answer.records), None, answer)
        watched_count, described = self.pick(board, answer, focus)
        if not (watched_count or is_followed):
            return Scouted(len(answer.records), 0)
        records = [
            record if record.source_id in described else without_texts(record, self.text_paths)
            for record in answer.records
        ]
        return Scouted(len(records), watched_count, replace(answer, records=records))

    def pick(self, board: str, answer: Answer, focus: Focus) -> Picks:
        return focus.pick(
            read_headlines(answer.records, self.headline_paths), self.company_of(board) or board
        )
