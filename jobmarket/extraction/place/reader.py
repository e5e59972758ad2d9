"""Weighs what a posting's fields say about its place."""

import re
from functools import lru_cache
from typing import NamedTuple

from jobmarket.extraction.place.countries import resolve_countries
from jobmarket.extraction.place.location import Location, WorkMode, looks_like_place, read_location
from jobmarket.extraction.place.residence import Residence, described_residence
from jobmarket.extraction.place.work_mode import Strength, described_work_mode

_LONGEST_FIELD = 1000
_TITLE_BREAK = re.compile(r"[(\[|,:]| [-–—] ")
_MODE_IN_TITLE = re.compile(r"remot|hybrid|on.?site|in.office|wfh", re.IGNORECASE)
_REMOTE_OPENS_TITLE = re.compile(
    r"(?:fully |100% )?remote (?!sens|access|control|monitor|patient|op|site|pilot|support|desktop|work)",
    re.IGNORECASE,
)


class Place(NamedTuple):
    countries: tuple[str, ...] = ()
    city: str | None = None
    work_mode: WorkMode | None = None
    remote_countries: tuple[str, ...] = ()
    is_worldwide: bool = False


def read_place(
    *,
    location: str | None = None,
    other_locations: str | None = None,
    stated_countries: str | None = None,
    workplace_type: str | None = None,
    title: str | None = None,
    description: str | None = None,
) -> Place:
    """Several values in one field are joined by " | ". The source's `workplace_type` wins."""
    hint = _hinted_countries((stated_countries or "")[:_LONGEST_FIELD])
    found = read_location(" | ".join(filter(None, (location, other_locations))), hint)
    in_title = _title_location((title or "")[:_LONGEST_FIELD])
    work_mode = (
        read_location(workplace_type or "").work_mode
        or found.work_mode
        or in_title.work_mode
        or _mode_from_description(description or "", found)
    )
    countries = found.countries or in_title.countries
    if work_mode != "remote":
        return Place(countries or hint, found.city, work_mode)

    residence = _residence(found, in_title, description or "")
    # The hint is often the head office, which says nothing of where a remote worker may live.
    countries = countries or residence.countries or (() if residence.is_worldwide else hint)
    countries = tuple(dict.fromkeys(countries + residence.countries))
    return Place(countries, found.city, work_mode, residence.countries, residence.is_worldwide)


@lru_cache(maxsize=2048)
def _hinted_countries(stated: str) -> tuple[str, ...]:
    values = stated.split("|")
    named = (resolve_countries(value) or read_location(value).countries for value in values)
    return tuple(dict.fromkeys(country for countries in named for country in countries))


def _title_location(title: str) -> Location:
    """Only a part that stands alone and names a work mode: "Analyst (Remote, Spain)"."""
    if not _MODE_IN_TITLE.search(title):
        return Location()
    places = [part for part in _TITLE_BREAK.split(title) if looks_like_place(part)]
    if _REMOTE_OPENS_TITLE.match(title):
        places.insert(0, "remote")
    return read_location(" - ".join(places))


def _mode_from_description(description: str, found: Location) -> WorkMode | None:
    claim = described_work_mode(description)
    if not claim:
        return None
    # A remote-first company that names a city may well want someone there.
    is_doubtful = found.city and claim.strength == Strength.COMPANY_HABIT
    return None if claim.work_mode == "remote" and (found.denies_remote or is_doubtful) else claim.work_mode


def _residence(found: Location, in_title: Location, description: str) -> Residence:
    if countries := (not found.is_worldwide and found.remote_countries) or in_title.remote_countries:
        return Residence(countries)
    described = described_residence(description)
    # "Anywhere" is often a board's default, which the text then narrows.
    if found.is_worldwide or in_title.is_worldwide:
        return described if described.countries else Residence(is_worldwide=True)
    if found.countries and not found.remote_is_open:
        # Text that is shared between postings may name other countries than this one's.
        is_related = set(described.countries) & set(found.countries)
        return described if is_related else Residence(found.countries)
    return described
