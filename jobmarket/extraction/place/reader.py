"""Weighs what a posting's fields say about its place."""

import re
from dataclasses import dataclass, field
from functools import lru_cache

from jobmarket.extraction.parts import Description, split
from jobmarket.extraction.place.countries import countries_by_code, resolve_countries
from jobmarket.extraction.place.location import Location, WorkMode, looks_like_place, read_location
from jobmarket.extraction.place.residence import Residence, described_residence, excluded_countries
from jobmarket.extraction.place.work_mode import Strength, described_work_mode

_LONGEST_FIELD = 1000
_TITLE_BREAK = re.compile(r"[(\[|,:]| [-–—] ")
_MODE_IN_TITLE = re.compile(r"remot|hybrid|on.?site|in.office|home.?office|wfh", re.IGNORECASE)
_REMOTE_OPENS_TITLE = re.compile(
    r"(?:fully |100% )?remote (?!sens|access|control|monitor|patient|op|site|pilot|support|desktop|work)",
    re.IGNORECASE,
)
_PIECE = re.compile(r"[^|;,()]+")
_WISH = re.compile(r"overlap|prefer|ideally|a plus|±|\+/?-", re.IGNORECASE)
_BY_EXCEPTION = re.compile(
    r"(?:open to|consider) (?:\w+ ){0,2}remote|remote (?:\w+ ){0,4}considered", re.IGNORECASE
)


@dataclass(frozen=True)
class Place:
    countries: tuple[str, ...] = ()
    city: str | None = None
    work_mode: WorkMode | None = None
    remote_countries: tuple[str, ...] = ()
    is_worldwide: bool = False
    # What the mode, and where a remote worker may live, were read from.
    work_mode_words: str | None = field(default=None, compare=False)
    remote_words: str | None = field(default=None, compare=False)


def read_place(
    *,
    location: str | None = None,
    other_locations: str | None = None,
    stated_countries: str | None = None,
    workplace_type: str | None = None,
    title: str | None = None,
    description: str | None = None,
) -> Place:
    """Several values in one field are joined by " | ". Only a plain statement outweighs `workplace_type`."""
    hint = _hinted_countries((stated_countries or "")[:_LONGEST_FIELD])
    written = " | ".join(filter(None, (location, other_locations)))
    found, in_title = read_location(written, hint), _title_location((title or "")[:_LONGEST_FIELD])
    parts = split(description or "")
    if work_mode := read_location(workplace_type or "").work_mode:
        mode_words = workplace_type
        # A board of remote jobs calls them all remote.
        if work_mode == "remote":
            work_mode, mode_words = _work_mode(work_mode, workplace_type, found, parts)
    else:
        named = (found.work_mode, written) if found.work_mode else (in_title.work_mode, title)
        work_mode, mode_words = _work_mode(*named, found, parts)
    countries = found.countries or in_title.countries
    if work_mode != "remote":
        return Place(countries or hint, found.city, work_mode, work_mode_words=work_mode and mode_words)

    limits = read_location(_PIECE.sub(_unless_a_wish, written), hint)
    if limits.city and _BY_EXCEPTION.search(mode_words or ""):
        limits = limits._replace(remote_is_open=True)
    residence = _residence(limits, in_title, parts)
    if residence.countries or residence.is_worldwide:
        residence = residence._replace(words=residence.words or written or title)
    excluded = excluded_countries(parts)
    residence = _without(residence, excluded)
    # The hint is often the head office, which says nothing of where a remote worker may live.
    countries = countries or residence.countries or (() if residence.is_worldwide else hint)
    countries = tuple(each for each in dict.fromkeys(countries + residence.countries) if each not in excluded)
    return Place(
        countries,
        found.city,
        work_mode,
        residence.countries,
        residence.is_worldwide,
        mode_words,
        residence.words,
    )


def _unless_a_wish(piece: re.Match[str]) -> str:
    """Neither "overlap with New York" nor "Germany preferred" limits where one may live."""
    if not _WISH.search(piece[0]):
        return piece[0]
    return " remote " if "remote" in piece[0].lower() else ""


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


def _work_mode(
    named: WorkMode | None, words: str | None, found: Location, description: Description
) -> tuple[WorkMode | None, str | None]:
    """`named` is the mode of the location or the title, which only a plain statement outweighs."""
    claim = described_work_mode(description)
    # Hybrid work is on site too, so to say so contradicts nothing.
    if not claim or (named and not claim.is_plain) or (named, claim.work_mode) == ("hybrid", "onsite"):
        return named, words
    if claim.work_mode is None and named != "remote":
        return named, words
    # A remote-first company that names a city may well want someone there.
    is_doubtful = found.city and claim.strength == Strength.COMPANY_HABIT
    if claim.work_mode == "remote" and (found.denies_remote or is_doubtful):
        return named, words
    return claim.work_mode, claim.words


def _residence(found: Location, in_title: Location, description: Description) -> Residence:
    described = described_residence(description)
    if countries := (not found.is_worldwide and found.remote_countries) or in_title.remote_countries:
        # Text that is shared between postings may name more countries than this one's.
        shared = tuple(country for country in described.countries if country in countries)
        is_narrowed = described.is_binding and len(shared) < len(countries)
        return (
            described._replace(countries=shared or described.countries)
            if is_narrowed
            else Residence(countries)
        )
    # "Anywhere" is often a board's default, which the text then narrows.
    if found.is_worldwide or in_title.is_worldwide:
        return described if described.countries else Residence(is_worldwide=True)
    if found.countries and not found.remote_is_open:
        is_related = set(described.countries) & set(found.countries)
        return described if is_related or described.is_binding else Residence(found.countries)
    return described


def _without(residence: Residence, excluded: dict[str, str]) -> Residence:
    allowed = (
        sorted(set(countries_by_code().values()))
        if excluded and residence.is_worldwide
        else residence.countries
    )
    reasons = [excluded[country] for country in allowed if country in excluded]
    if not reasons:
        return residence
    words = " … ".join(dict.fromkeys(filter(None, (residence.words, *reasons))))
    return Residence(tuple(country for country in allowed if country not in excluded), False, words)
