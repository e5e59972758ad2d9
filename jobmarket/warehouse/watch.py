"""The `[watch]` table as the macros of `sql/watch.sql` read it. Light to import, since a search needs it."""

import re
from collections.abc import Sequence
from pathlib import Path

from duckdb import ConstantExpression, DuckDBPyConnection

from jobmarket.extraction.identity import company_key
from jobmarket.extraction.place import read_place
from jobmarket.settings import Watch

RULES_FOLDER = Path(__file__).parent / "sql"


def watch_columns(watch: Watch) -> dict[str, object]:
    return watch.model_dump(exclude={"include_words", "exclude_words", "cities"}) | {
        "include_pattern": any_word_pattern(watch.include_words),
        "exclude_pattern": any_word_pattern(watch.exclude_words),
        "city_pattern": any_city_pattern(watch.cities),
        "favourite_companies": list(map(company_key, watch.favourite_companies)),
        "blocked_companies": list(map(company_key, watch.blocked_companies)),
    }


def attach_rules(connection: DuckDBPyConnection, watch: Watch) -> None:
    """Outside the warehouse: the macros, and `rules.watch()`, which gives what they take as `watch`."""
    connection.execute("attach ':memory:' as rules")
    connection.execute((RULES_FOLDER / "watch.sql").read_text("utf-8"))
    # As constants, so that each pattern is compiled once and not for every row.
    fields = ", ".join(f"{name}: {ConstantExpression(value)}" for name, value in watch_columns(watch).items())
    connection.execute(f"create macro rules.watch() as {{{fields}}}")


def any_word_pattern(words: Sequence[str]) -> str | None:
    """For DuckDB's RE2, whose \\b knows only ASCII and would not end "C++"."""
    return rf"(?i)(^|[^\pL\pN])({'|'.join(map(re.escape, words))})($|[^\pL\pN])" if words else None


def any_city_pattern(cities: Sequence[str]) -> str | None:
    """By the name given and by the gazetteer's. It must begin a place, or York would be found in New York."""
    names = [name for city in cities for name in (city, read_place(location=city).city) if name]
    start = r"(^|[^\pL\pN ]|\b(or|and|und|oder|ou|et|in|greater|hybrid|onsite|remote) ) *"
    return rf"(?i){start}({'|'.join(map(re.escape, names))})($|[^\pL\pN])" if names else None
