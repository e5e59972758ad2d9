"""The copy of the marts that people read, swapped in whole."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from pathlib import Path

from duckdb import DuckDBPyConnection

from jobmarket.files import replacing
from jobmarket.sql import scalar

# DuckDB 2 writes files that 1.x cannot open, and many BI drivers are 1.x.
STORAGE_VERSION = "v1.0.0"


@dataclass(frozen=True)
class Mart:
    name: str
    description: str
    column_descriptions: Mapping[str, str]


def publish(connection: DuckDBPyConnection, marts: Iterable[Mart], target: Path) -> dict[str, int]:
    """Return each table's row count."""
    counts = {}
    with replacing(target) as draft:
        # Small row groups, because each is held in memory until it is full and descriptions are long.
        connection.execute(
            f"attach {_literal(str(draft))} as published "
            f"(storage_version '{STORAGE_VERSION}', row_group_size 8192)"
        )
        try:
            connection.execute("reset disabled_compression_methods")
            connection.begin()
            for mart in marts:
                table = f"published.main.{mart.name}"
                counts[mart.name] = scalar(connection, f"create table {table} as from main.{mart.name}")
                connection.execute(f"comment on table {table} is {_literal(mart.description)}")
                for column, description in mart.column_descriptions.items():
                    connection.execute(f'comment on column {table}."{column}" is {_literal(description)}')
            connection.commit()
            # Closing would do this too, but would hide a full disk.
            connection.execute("checkpoint published")
        finally:
            connection.close()
    return counts


def _literal(text: str) -> str:
    return "'" + text.replace("'", "''") + "'"
