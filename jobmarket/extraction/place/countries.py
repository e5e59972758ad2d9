"""Countries and regions by name or code. Loads no cities, so that settings can use it."""

from functools import cache

from jobmarket.extraction.place.vocabulary import DATA, fold, vocabulary


@cache
def _rows() -> list[list[str]]:
    return [line.split("\t") for line in (DATA / "countries.tsv").read_text(encoding="utf-8").splitlines()]


@cache
def countries_by_code() -> dict[str, str]:
    return {code.lower(): row[0] for row in _rows() for code in row[:2]}


@cache
def countries_by_name() -> dict[str, str]:
    return {name: row[0] for row in _rows() for name in row[2:]}


@cache
def regions_by_name() -> dict[str, tuple[str, ...]]:
    regions: dict[str, tuple[str, ...]] = {}
    for region in vocabulary("regions")["regions"]:
        members: list[str] = []
        for member in region["members"].split():
            members += [member] if member.lower() in countries_by_code() else regions[fold(member)]
        regions |= dict.fromkeys(map(fold, region["names"]), tuple(dict.fromkeys(members)))
    return regions


def resolve_countries(name: str) -> tuple[str, ...]:
    """The ISO codes that a code, country or region stands for; empty if it is none of these."""
    key = fold(name).removeprefix("the ")
    country = countries_by_name().get(key) or countries_by_code().get(key)
    return (country,) if country else regions_by_name().get(key, ())
