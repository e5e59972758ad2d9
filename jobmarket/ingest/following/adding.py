"""Adding an address to the settings, once it has answered."""

import os
from typing import Any, NamedTuple

from pydantic import SecretStr, ValidationError

from jobmarket.errors import JobmarketError, UsageError
from jobmarket.home import Home
from jobmarket.ingest.following.candidates import ANY_ADDRESS, Candidate, candidates, supported
from jobmarket.ingest.following.trial import count_postings
from jobmarket.settings import load_settings
from jobmarket.settings.editing import add_entry
from jobmarket.sources import SOURCES, FetchError, SourceSettings
from jobmarket.sources.catalog import Entry
from jobmarket.sources.company_boards import CompanyBoards


class Followed(NamedTuple):
    candidate: Candidate
    # None if it was in the settings already, and so was not asked.
    postings: str | None


def follow(home: Home, wanted: str | Entry) -> Followed:
    """An address, or a board of the catalog."""
    if home.simulation_plan.exists():
        raise UsageError(
            f"{home.root} is a demo's home, which holds only simulated boards. Use another --home."
        )
    tables = load_settings(home).enabled_sources
    options = candidates(wanted) if isinstance(wanted, str) else [Candidate(*wanted[:3])]
    for candidate in options:
        if _is_there(candidate, tables.get(candidate.source)):
            return Followed(candidate, None)
    causes = []
    for candidate in options:
        kind, table = SOURCES[candidate.source], tables.get(candidate.source)
        try:
            count = count_postings(kind, _alone(candidate, table))
        except FetchError as error:
            if candidate.source not in ANY_ADDRESS:
                raise JobmarketError(
                    f'The {kind.title} board "{candidate.entry}" did not answer: {error}. '
                    "Nothing was changed."
                ) from None
            causes.append(f"\n  {kind.title}: {error}")
        else:
            _write(home, candidate, table)
            return Followed(candidate, count)
    raise JobmarketError(
        f"No postings were found there, so nothing was changed.{''.join(causes)}\n{supported()}"
    )


def _board_lists(candidate: Candidate) -> list[str]:
    fields = SOURCES[candidate.source].settings_type.model_fields
    return [name for name in fields if name == candidate.setting or name.endswith("boards")]


def _alone(candidate: Candidate, table: SourceSettings | None) -> SourceSettings:
    try:
        return SOURCES[candidate.source].naming_only(table, candidate.setting, candidate.entry)
    except ValidationError as error:
        raise UsageError(error.errors()[0]["msg"].removeprefix("Value error, ")) from None


def _is_there(candidate: Candidate, table: SourceSettings | None) -> bool:
    if table is None:
        return False
    kind: Any = SOURCES[candidate.source]
    # Only its own list counts: a board that moves to Lever's EU service must be asked for there.
    others = [name for name in _board_lists(candidate) if name != candidate.setting]
    own_list = table.model_copy(update={name: [] for name in others})
    names = kind.asked_names if issubclass(kind, CompanyBoards) else kind.watched_boards
    there = names(own_list)
    return set(names(_alone(candidate, table))) <= {*there, *map(str.lower, there)}


def _write(home: Home, candidate: Candidate, table: SourceSettings | None) -> None:
    source, setting, entry = candidate
    variable = f"JOBMARKET_SOURCES__{source}__{setting}".upper()
    if variable in map(str.upper, os.environ):
        raise UsageError(f"{variable} overrides the settings file. Add {candidate.shown} to that variable.")
    if table is None:
        # The source was off. Switching it on must not bring its default boards.
        implied: dict[str, list[str]] = {name: [] for name in _board_lists(candidate)}
    else:
        implied = {setting: list(map(_as_written, getattr(table, setting)))}
    add_entry(home, source, setting, entry, implied)


def _as_written(entry: object) -> str:
    return entry.get_secret_value() if isinstance(entry, SecretStr) else str(entry)
