"""The raw tables that come from the user and the installed packages, not from a source."""

import json
import zipfile
from pathlib import Path

import currency_converter
import pyarrow.csv
from duckdb import DuckDBPyConnection

from jobmarket.archive import Archive
from jobmarket.archive.steps import read_steps
from jobmarket.errors import Fault, UsageError
from jobmarket.extraction.skills import SkillReader
from jobmarket.profile import read_profile
from jobmarket.settings import Settings
from jobmarket.sql import column, scalar
from jobmarket.warehouse.database import append
from jobmarket.warehouse.fit import write_profile
from jobmarket.warehouse.watch import watch_columns


def load_references(
    connection: DuckDBPyConnection, settings: Settings, *, is_simulated: bool = False
) -> None:
    connection.begin()
    connection.execute("delete from raw.settings")
    write_settings_row(connection, "raw.settings", settings, is_simulated=is_simulated)
    if not scalar(connection, "select count(*) from raw.exchange_rates"):
        _load_exchange_rates(connection)
    connection.commit()


def load_profile(connection: DuckDBPyConnection, settings: Settings, folder: Path) -> list[Fault]:
    try:
        write_profile(connection, "raw.profile", read_profile(settings, folder))
    except UsageError as error:
        write_profile(connection, "raw.profile", None)
        return [Fault("profile", f"{error} Until then, jobs have no fit", only_warns=True)]
    return []


def load_steps(connection: DuckDBPyConnection, archive: Archive) -> None:
    rows = [
        (position, step.posting_key, step.stage, step.happened_on, step.note or None)
        for position, step in enumerate(read_steps(archive))
    ]
    connection.begin()
    connection.execute("delete from raw.application_steps")
    append(connection, "raw.application_steps", rows)
    connection.commit()


def steps_out_of_order(connection: DuckDBPyConnection) -> list[Fault]:
    """No interview, offer or answer is dated before its application. Only warns."""
    early = """
        select posting_key from raw.application_steps group by posting_key
        having min(happened_on) < min(happened_on) filter (where stage = 'applied') order by 1
        """
    message = "a step is dated before you applied. Mend it: jobmarket mark {} applied --on DATE"
    return [Fault(key, message.format(key), only_warns=True) for key in column(connection, early)]


def write_settings_row(
    connection: DuckDBPyConnection, table: str, settings: Settings, *, is_simulated: bool = False
) -> None:
    row = watch_columns(settings.watch) | {
        "is_simulated": is_simulated,
        "currency": settings.currency,
        "exchange_rates": settings.exchange_rates,
        "vocabulary": json.dumps({"roles": settings.roles, "skills": settings.skills}),
        "role_labels": settings.role_labels,
        "skill_categories": SkillReader(settings.skills).categories,
    }
    append(connection, table, [[row[name] for name in connection.table(table).columns]])


def contradictions(connection: DuckDBPyConnection) -> list[Fault]:
    """No company is both a favourite and blocked. Only warns."""
    both = "select unnest(list_intersect(favourite_companies, blocked_companies)) from raw.settings"
    message = "it is both a favourite and blocked, so its jobs are left out"
    return [Fault(company, message, only_warns=True) for company in column(connection, both)]


def missing_rates(connection: DuckDBPyConnection) -> list[Fault]:
    """The bank quotes your currency, or your settings give rates for it. Only warns."""
    unquoted = """
        select currency from raw.settings
        where cardinality(exchange_rates) = 0 and currency not in (
            select currency from raw.exchange_rates qualify rate_date = max(rate_date) over ()
        )
        """
    message = "the bank has no rate for it, so other pay is not converted. Set [exchange_rates]"
    return [Fault(currency, message, only_warns=True) for currency in column(connection, unquoted)]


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
