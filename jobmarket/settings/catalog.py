"""The `[catalog]` table: how long to scout, and which boards to leave alone."""

from collections.abc import Mapping
from typing import Annotated

from pydantic import AfterValidator, Field

from jobmarket.settings.values import Table, one_of
from jobmarket.sources import BOARD_SOURCES, SourceSettings
from jobmarket.sources.catalog import Entry

FIRST_RUN_MINUTES = 2


def _source_and_board(text: str) -> str:
    source, _, board = text.partition(":")
    if not board.strip():
        raise ValueError(f'"{text}" is not a source and a board. Write it as "greenhouse:acme".')
    source = one_of(source, BOARD_SOURCES, "a source of company boards")
    return f"{source}:{BOARD_SOURCES[source].catalog_board(board.strip())}"


class Catalog(Table):
    minutes: float = Field(10, ge=0, le=24 * 60)
    exclude: list[Annotated[str, AfterValidator(_source_and_board)]] = Field([])

    def boards(self, source: str, table: SourceSettings | None) -> Mapping[str, Entry]:
        """Those that may be scouted and followed: neither excluded, nor named in the source's table."""
        if table is None or source not in BOARD_SOURCES:
            return {}
        kind = BOARD_SOURCES[source]
        named = {kind.catalog_board(board) for board in kind.watched_boards(table)}
        return {
            board: entry
            for board, entry in kind.catalog().items()
            if board not in named and f"{source}:{board}" not in self.exclude
        }
