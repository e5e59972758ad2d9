"""Turning filters as people type them into the values that the published copy holds."""

import re
import unicodedata
from collections.abc import Collection, Sequence

from duckdb import DuckDBPyConnection

from jobmarket.errors import UsageError
from jobmarket.extraction.place import countries, read_place
from jobmarket.extraction.roles import SENIORITIES
from jobmarket.outputs.words import one_line
from jobmarket.settings.values import suggestion
from jobmarket.sql import column
from jobmarket.warehouse.watch import any_city_pattern


def choose(option: str, given: Sequence[str] | None, known: Collection[str]) -> list[str]:
    by_letters = {_letters(name): name for name in known}
    values = _each(given)
    for value in values:
        if _letters(value) not in by_letters:
            raise _mistake(option, value, known)
    return [by_letters[_letters(value)] for value in values]


def choose_levels(given: Sequence[str] | None) -> list[str]:
    return choose("--seniority", given, SENIORITIES)


def choose_countries(given: Sequence[str] | None) -> list[str]:
    for name in _each(given):
        if not countries.resolve_countries(name):
            names = [*countries.countries_by_name(), *countries.regions_by_name()]
            raise _mistake("--country", name, [known.title() for known in names])
    return [code for name in _each(given) for code in countries.resolve_countries(name)]


def choose_cities(published: DuckDBPyConnection, given: Sequence[str] | None) -> list[str]:
    """Any city of the gazetteer, or a smaller place that a posting names."""
    cities = [one_line(city) for city in _each(given)]
    named = "select 1 from postings as posting where rules.is_in_city(posting, ?) limit 1"
    for city in cities:
        if not (
            city and (read_place(location=city).city or column(published, named, any_city_pattern([city])))
        ):
            known = column(published, "select distinct city from postings where city is not null order by 1")
            raise _mistake("--city", city, known)
    return cities


def choose_companies(published: DuckDBPyConnection, given: Sequence[str] | None) -> list[str]:
    """Each company whose name holds one of these. Names have commas, so these are not split."""
    if not given:
        return []
    known = column(published, "select distinct company from jobs where company is not null order by 1")
    chosen = []
    for part in given:
        letters = _letters(part)
        if not (found := [name for name in known if letters and letters in _letters(name)]):
            raise _mistake("--company", part, known)
        chosen += found
    return chosen


def yearly_amount(given: str | None) -> float | None:
    if given is None:
        return None
    if not (match := re.fullmatch(r"(\d+(?:\.\d{1,2})?)(k?)", re.sub(r"[,_\s]", "", given.lower()))):
        raise UsageError(f'--min-pay: "{one_line(given)}" is not an amount. Write it as 120000 or 120k.')
    return float(match[1]) * (1000 if match[2] else 1)


def _each(given: Sequence[str] | None) -> list[str]:
    return [value.strip() for values in given or () for value in values.split(",")]


def _letters(name: str) -> str:
    # C, C++ and C# differ only in their signs.
    return re.sub(r"[^\w+#]|_", "", unicodedata.normalize("NFKD", name.casefold()))


def _mistake(option: str, given: str, known: Collection[str]) -> UsageError:
    return UsageError(one_line(f'{option}: "{given}" is not known. {suggestion(given, known)}'))
