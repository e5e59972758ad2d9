"""The copy of the marts that people read, swapped in whole."""

import shutil
from collections.abc import Iterable
from pathlib import Path

import duckdb

from jobmarket.files import replacing
from jobmarket.sql import column, scalar
from jobmarket.warehouse.database import path_of
from jobmarket.warehouse.dbt_project import Node

# DuckDB 2 writes files that 1.x cannot open, and many BI drivers are 1.x.
STORAGE_VERSION = "v1.0.0"
MOST_STORED_PER_ROW = 1.3
PUBLISHED_TABLES = "duckdb_tables() where database_name = 'published'"


def publish(
    connection: duckdb.DuckDBPyConnection, marts: Iterable[Node], own: Iterable[Node], target: Path
) -> dict[str, str]:
    """Return the user's own models that could not be copied, each with the reason."""
    # Its size and time, so that a copy which anything else has written is never built upon.
    receipt, left_out = path_of(connection).with_name("published"), {}
    is_ours = target.is_file() and receipt.exists() and receipt.read_text() == _signature(target)
    receipt.unlink(missing_ok=True)
    with replacing(target) as draft:
        try:
            connection.execute("reset disabled_compression_methods")
            if is_ours:
                shutil.copyfile(target, draft)
            _attach(connection, draft)
            if is_ours and not _can_update_postings(connection):
                connection.execute("detach published")
                draft.unlink()
                _attach(connection, draft)
            connection.begin()
            if kept := column(connection, f"select table_name from {PUBLISHED_TABLES}"):
                _update_postings(connection)
            for table in set(kept) - {"postings"}:
                connection.execute(f'drop table published.main."{table}"')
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
    receipt.write_text(_signature(target))
    return left_out


def _signature(path: Path) -> str:
    return f"{path.stat().st_size} {path.stat().st_mtime_ns}"


def _attach(connection: duckdb.DuckDBPyConnection, draft: Path) -> None:
    # Small row groups, because each is held in memory until it is full and descriptions are long.
    options = f"storage_version '{STORAGE_VERSION}', row_group_size 8192"
    connection.execute(f"attach {_literal(str(draft))} as published ({options})")


def _can_update_postings(connection: duckdb.DuckDBPyConnection) -> bool:
    """Not if its columns have changed, or deleted rows have come to take much of the file."""
    old, new = connection.sql("from published.main.postings"), connection.sql("from main.postings")
    stored = scalar(connection, f"select estimated_size from {PUBLISHED_TABLES} and table_name = 'postings'")
    is_lean = stored <= MOST_STORED_PER_ROW * scalar(
        connection, "select count(*) from published.main.postings"
    )
    return bool(is_lean and (old.columns, old.types) == (new.columns, new.types))


def _update_postings(connection: duckdb.DuckDBPyConnection) -> None:
    """In the last copy, since writing every description again would take most of a run."""
    old, new = (
        f"""
        select posting_key, hash(*columns(* exclude (description, last_seen_at))) as content
        from {schema}.postings inner join (
            select posting_key, arg_max_null(description_id, valid_from) as description_id
            from {schema}.posting_history group by posting_key
        ) using (posting_key)
        """
        for schema in ("published.main", "main")
    )
    connection.execute(
        f"""
        create temporary table unchanged as select posting_key from (({old}) intersect ({new}));
        delete from published.main.postings where posting_key not in (from unchanged);
        update published.main.postings as old set last_seen_at = new.last_seen_at from main.postings as new
        where old.posting_key = new.posting_key and old.last_seen_at != new.last_seen_at;
        insert into published.main.postings from main.postings anti join unchanged using (posting_key)
        """
    )


def _copy(connection: duckdb.DuckDBPyConnection, model: Node) -> None:
    table = f'published.main."{model["name"]}"'
    connection.execute(f"create table if not exists {table} as from {model['relation_name']}")
    connection.execute(f"comment on table {table} is {_literal(model['description'].strip())}")
    for name in connection.table(table).columns:
        if documented := model["columns"].get(name):
            connection.execute(
                f'comment on column {table}."{name}" is {_literal(documented["description"].strip())}'
            )


def _literal(text: str) -> str:
    return "'" + text.replace("'", "''") + "'"
