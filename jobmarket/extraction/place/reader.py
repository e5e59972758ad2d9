"""Weighs what a posting's fields say about its place."""

from typing import NamedTuple

from jobmarket.extraction.place.location import WorkMode, read_location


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
    found = read_location(" | ".join(filter(None, (location, other_locations))))
    return Place(found.countries, found.city, found.work_mode, found.remote_countries, found.is_worldwide)
