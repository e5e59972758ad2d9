"""The raw tables that come from the settings and the installed packages, not from the archive."""

import json
import re
import zipfile

import currency_converter
import pyarrow.csv
from duckdb import DuckDBPyConnection

from jobmarket.extraction.identity import company_key
from jobmarket.extraction.skills import SkillReader
from jobmarket.settings import Settings
from jobmarket.sql import scalar
from jobmarket.warehouse.database import append


def load_references(
    connection: DuckDBPyConnection, settings: Settings, *, is_simulated: bool = False
) -> None:
    watch = settings.watch
    row = watch.model_dump() | {
        "is_simulated": is_simulated,
        "currency": settings.currency,
        "exchange_rates": settings.exchange_rates,
        "vocabulary": json.dumps({"roles": settings.roles, "skills": settings.skills}),
        "role_labels": settings.role_labels,
        "skill_categories": SkillReader(settings.skills).categories,
        "include_pattern": any_word_pattern(watch.include_words),
        "exclude_pattern": any_word_pattern(watch.exclude_words),
        "favourite_companies": list(map(company_key, watch.favourite_companies)),
        "blocked_companies": list(map(company_key, watch.blocked_companies)),
    }
    connection.begin()
    connection.execute("delete from raw.settings")
    append(connection, "raw.settings", [[row[name] for name in connection.table("raw.settings").columns]])
    if not scalar(connection, "select count(*) from raw.exchange_rates"):
        _load_exchange_rates(connection)
    connection.commit()


def any_word_pattern(words: list[str]) -> str | None:
    """For DuckDB's RE2, whose \\b knows only ASCII and would not end "C++"."""
    return rf"(?i)(^|[^\pL\pN])({'|'.join(map(re.escape, words))})($|[^\pL\pN])" if words else None


def _load_exchange_rates(connection: DuckDBPyConnection) -> None:
    with (
        zipfile.ZipFile(currency_converter.CURRENCY_FILE) as bundle,
        bundle.open(bundle.namelist()[0]) as file,
    ):
        connection.register("by_day", pyarrow.csv.read_csv(file).drop_columns([""]))
    connection.execute(
        """
        insert into raw.exchange_rates
        unpivot (select Date, columns(* exclude (Date))::double, 1.0 as EUR from by_day)
        on columns(* exclude (Date))
        """
    )
    connection.unregister("by_day")
