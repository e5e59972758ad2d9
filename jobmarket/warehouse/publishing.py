"""The copy of the marts that people read, swapped in whole."""

from collections.abc import Iterable
from pathlib import Path

import duckdb

from jobmarket.files import replacing
from jobmarket.warehouse.dbt_project import Node

# DuckDB 2 writes files that 1.x cannot open, and many BI drivers are 1.x.
STORAGE_VERSION = "v1.0.0"


def publish(
    connection: duckdb.DuckDBPyConnection, marts: Iterable[Node], own: Iterable[Node], target: Path
) -> dict[str, str]:
    """Return the user's own models that could not be copied, each with the reason."""
    left_out = {}
    with replacing(target) as draft:
        # Small row groups, because each is held in memory until it is full and descriptions are long.
        connection.execute(
            f"attach {_literal(str(draft))} as published "
            f"(storage_version '{STORAGE_VERSION}', row_group_size 8192)"
        )
        try:
            connection.execute("reset disabled_compression_methods")
            connection.begin()
            for model in marts:
                _copy(connection, model)
            connection.commit()
            for model in own:
                try:
                    _copy(connection, model)
                except (duckdb.DataError, duckdb.ProgrammingError, duckdb.NotSupportedError) as error:
                    left_out[model["name"]] = str(error)
            # Closing would do this too, but would hide a full disk.
            connection.execute("checkpoint published")
        finally:
            connection.close()
    return left_out


def _copy(connection: duckdb.DuckDBPyConnection, model: Node) -> None:
    table = f'published.main."{model["name"]}"'
    connection.execute(f"create table {table} as from {model['relation_name']}")
    connection.execute(f"comment on table {table} is {_literal(model['description'].strip())}")
    for name in connection.table(table).columns:
        if column := model["columns"].get(name):
            connection.execute(
                f'comment on column {table}."{name}" is {_literal(column["description"].strip())}'
            )


def _literal(text: str) -> str:
    return "'" + text.replace("'", "''") + "'"
