"""The outside services. A module here that defines a named `Source` is found without being listed."""

import importlib
import inspect
import pkgutil
from typing import Any

from jobmarket.http.errors import UNREACHABLE, FetchError
from jobmarket.sources.asking import fetch_source, read_recorded, source_has_news
from jobmarket.sources.base import Source, SourceSettings
from jobmarket.sources.company_boards import CompanyBoards
from jobmarket.sources.sheets import Sheets

__all__ = [
    "ARCHIVED_SOURCES",
    "BOARD_SOURCES",
    "SOURCES",
    "UNREACHABLE",
    "FetchError",
    "Source",
    "SourceSettings",
    "fetch_source",
    "read_recorded",
    "source_has_news",
]


def _find_sources() -> dict[str, type[Source[Any]]]:
    modules = (
        importlib.import_module(f"{__name__}.{found.name}") for found in pkgutil.iter_modules(__path__)
    )
    return {
        member.name: member
        for module in modules
        for _, member in inspect.getmembers(module, inspect.isclass)
        if issubclass(member, Source) and "name" in vars(member)
    }


SOURCES = _find_sources()
BOARD_SOURCES: dict[str, type[CompanyBoards[Any]]] = {
    name: kind for name, kind in SOURCES.items() if issubclass(kind, CompanyBoards)
}
# Whatever the archive can hold. Only SOURCES are fetched, and only they have settings, assets and checks.
ARCHIVED_SOURCES: dict[str, type[Source[Any]] | type[Sheets]] = {**SOURCES, Sheets.name: Sheets}
