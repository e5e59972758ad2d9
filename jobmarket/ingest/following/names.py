"""Looking a company up in the catalog."""

import re

from jobmarket.extraction.identity import company_key
from jobmarket.sources import BOARD_SOURCES
from jobmarket.sources.catalog import Entry, entries
from jobmarket.sources.pasted import Pasted


def look_up(name: str) -> tuple[list[Entry], bool]:
    """The boards of that name, and True; or else those whose name holds it. The best known come first.

    `source:board` is one board. An address is no name.
    """
    source, _, board = name.strip().partition(":")
    if source in BOARD_SOURCES:
        return [entry for entry in entries(source) if entry.text.lower() == board.lower()], True
    if Pasted.read(name) or not (letters := _letters(company_key(name))):
        return [], False
    catalog = sorted((entry for source in BOARD_SOURCES for entry in entries(source)), key=lambda e: -e.lists)
    alike = [
        entry for entry in catalog if letters in _letters(entry.company) or letters == _letters(entry.text)
    ]
    same = [
        entry for entry in alike if letters in (_letters(company_key(entry.company)), _letters(entry.text))
    ]
    return same or alike, bool(same)


def _letters(text: str) -> str:
    return re.sub(r"[\W_]+", "", text.casefold())
