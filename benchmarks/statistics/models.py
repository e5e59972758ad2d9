"""The project's own survival models, run on a simulated market without starting dbt."""

from datetime import datetime
from functools import cache
from pathlib import Path

import duckdb
import pyarrow as pa
import yaml
from jinja2 import Environment

from jobmarket.simulation import Market
from jobmarket.warehouse.stamp import DBT_PROJECT


@cache
def model_sql(name: str) -> str:
    """The model's query, in which a `ref` is a plain table name."""
    variables = yaml.safe_load((DBT_PROJECT / "dbt_project.yml").read_text())["vars"]
    macros = Path(DBT_PROJECT, "macros")
    (model,) = Path(DBT_PROJECT, "models").rglob(f"{name}.sql")
    files = [macros / "values.sql", macros / "statistics.sql", *macros.glob("survival/*.sql"), model]
    template = Environment().from_string("".join(file.read_text() for file in files))
    return template.render(ref=str, var=variables.get, config=lambda **_: "")


def build(connection: duckdb.DuckDBPyConnection, *names: str) -> None:
    for name in names:
        connection.execute(f"create or replace table {name} as {model_sql(name)}")


def observe(connection: duckdb.DuckDBPyConnection, market: Market) -> None:
    """Make the tables that the survival models read, as a daily run would have filled them."""

    def moment(day: int | None) -> datetime | None:
        return None if day is None else market.plan.moment(day).replace(tzinfo=None)

    postings = {posting.source_id: posting for posting in market.postings}
    spells = [
        {
            "posting_key": spell.source_id,
            "source": spell.source,
            "board": spell.board,
            "first_seen_at": moment(spell.first_seen_day),
            "last_seen_at": moment(spell.last_seen_day),
            "missed_at": moment(spell.closed_day),
            "opened_at": posting.posted_at.replace(tzinfo=None),
            "job_key": posting.job.key,
            "is_repost": posting.repost_of is not None,
            "role": posting.role,
            "pace": posting.job.company.pace,
        }
        for spell in market.expected_spells()
        for posting in [postings[spell.source_id]]
    ]
    connection.register("spells", pa.Table.from_pylist(spells))
    connection.execute(
        """
        create or replace table int_board_spells as from spells;
        create or replace table int_fetches as select max(last_seen_at) as observed_at from spells;
        create or replace table int_observed_periods as
            select source, board, min(first_seen_at) as observed_from, max(last_seen_at) as observed_to
            from spells group by all;
        create or replace table int_read_postings as
            select
                posting_key, source, board, opened_at, job_key, is_repost, role, pace, board as company_key,
                if(bool_or(missed_at is null), 'open', 'closed') as status, 'complete' as feed_kind,
                true as is_core_title, []::varchar[] as countries, null::varchar as title,
                title as title_key, title as title_family, title as seniority, title as company,
                title as work_mode
            from spells group by all;
        create or replace table roles as select distinct role, role as label, false as is_watched from spells;
        """
    )
