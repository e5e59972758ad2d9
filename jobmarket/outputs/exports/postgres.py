"""Every mart into PostgreSQL's schema `jobmarket`, in one transaction."""

import duckdb

from jobmarket.errors import JobmarketError, UsageError
from jobmarket.outputs.exports.marts import (
    SIMULATED_NOTICE,
    Column,
    Mart,
    is_simulated,
    limit_memory,
    list_marts,
    stream_rows,
)
from jobmarket.outputs.exports.targets import describe_target
from jobmarket.outputs.words import counted

try:
    import psycopg
    from psycopg.conninfo import conninfo_to_dict, make_conninfo
    from psycopg.sql import SQL, Identifier
except ImportError as error:
    raise JobmarketError("Exporting to PostgreSQL needs psycopg: install jobmarket[postgres].") from error

SCHEMA = "jobmarket"
# Ends the comment of each table that an export made. No other table is ever changed.
SIGNATURE = "Replaced by each jobmarket export."
LOCK_TIMEOUT = "60s"
_DEFAULTS = {"connect_timeout": "15", "application_name": "jobmarket"}

# Spelled as PostgreSQL's `format_type` spells them. Any other type goes as text.
_TYPES = {
    "BOOLEAN": "boolean",
    "TINYINT": "smallint",
    "SMALLINT": "smallint",
    "INTEGER": "integer",
    "BIGINT": "bigint",
    "HUGEINT": "numeric",
    "DECIMAL": "numeric",
    "FLOAT": "real",
    "DOUBLE": "double precision",
    "DATE": "date",
    "TIMESTAMP": "timestamp without time zone",
}


def write_postgres(published: duckdb.DuckDBPyConnection, address: str) -> str:
    parameters = _read_address(address)
    marts = list_marts(published)
    notice = SIMULATED_NOTICE if is_simulated(published) else None
    limit_memory(published)
    try:
        with psycopg.connect(make_conninfo(**parameters)) as server:
            cursor = server.cursor()
            _begin(cursor)
            rows = sum(_replace(cursor, published, mart, notice) for mart in marts)
        return f"{counted(len(marts), 'table')} and {counted(rows, 'row')} in the schema {SCHEMA}"
    except psycopg.Error as error:
        cause = " ".join(str(error).split())
    # Raised out here, so that no chained error carries the connection and its password along.
    if password := parameters.get("password"):
        cause = cause.replace(password, "***")
    raise JobmarketError(f"Could not export to {describe_target(address)}: {cause}")


def _read_address(address: str) -> dict[str, str]:
    try:
        given = {name: str(value) for name, value in conninfo_to_dict(address).items()}
        return _DEFAULTS | given | {"client_encoding": "utf8"}
    except (psycopg.Error, UnicodeError):
        pass  # Its message quotes the address.
    raise UsageError(
        f"Cannot read the address of {describe_target(address)}. Check the options after its ?, "
        "and in a password write % as %25, & as %26 and a space as %20."
    )


def _begin(cursor: psycopg.Cursor) -> None:
    # Two exports take turns, and the second must see the first one's rows to delete them.
    cursor.execute("set transaction isolation level read committed")
    cursor.execute("select set_config('lock_timeout', %s, true)", [LOCK_TIMEOUT])
    cursor.execute("select pg_advisory_xact_lock(hashtext(%s))", [SCHEMA])
    # `if not exists` would ask for the right to create schemas even when it is there.
    if not cursor.execute("select 1 from pg_namespace where nspname = %s", [SCHEMA]).fetchone():
        cursor.execute(SQL("create schema {}").format(Identifier(SCHEMA)))


def _replace(
    cursor: psycopg.Cursor, published: duckdb.DuckDBPyConnection, mart: Mart, notice: str | None
) -> int:
    table = Identifier(SCHEMA, mart.name)
    _make_empty(cursor, table, mart)
    _fit_columns(cursor, table, mart)
    comment = " ".join(filter(None, [notice, mart.comment, SIGNATURE]))
    cursor.execute(SQL("comment on table {} is {}").format(table, comment))
    names = SQL(", ").join(Identifier(column.name) for column in mart.columns)
    query = f'select {", ".join(map(_readable, mart.columns))} from "{mart.name}"'
    with cursor.copy(SQL("copy {} ({}) from stdin").format(table, names)) as copy:
        for row in stream_rows(published, query):
            copy.write_row(row)
    count = cursor.rowcount
    cursor.execute(SQL("analyze {}").format(table))
    return count


def _make_empty(cursor: psycopg.Cursor, table: Identifier, mart: Mart) -> None:
    found = cursor.execute(
        "select obj_description(oid, 'pg_class') from pg_class where oid = to_regclass(%s)",
        [table.as_string(cursor)],
    ).fetchone()
    if found is None:
        cursor.execute(SQL("create table {} ()").format(table))
    elif SIGNATURE in (found[0] or ""):
        # `drop` would take the user's views and grants with it, and `truncate` would lock readers out.
        cursor.execute(SQL("delete from {}").format(table))
    else:
        raise JobmarketError(
            f"{SCHEMA}.{mart.name} exists, and its comment does not say that an export made it. "
            "Rename or drop it, or export to another database. Nothing was changed."
        )


def _fit_columns(cursor: psycopg.Cursor, table: Identifier, mart: Mart) -> None:
    """A column that the mart no longer has stays, empty, since a view may name it."""
    cursor.execute(
        """select attname, format_type(atttypid, atttypmod) from pg_attribute
        where attrelid = to_regclass(%s) and attnum > 0 and not attisdropped""",
        [table.as_string(cursor)],
    )
    present: dict[str, str] = dict(cursor.fetchall())
    for column in mart.columns:
        name, kind = Identifier(column.name), _postgres_type(column)
        if column.name not in present:
            cursor.execute(SQL("alter table {} add {} {}").format(table, name, SQL(kind)))
        elif present[column.name] != kind:
            cursor.execute(SQL("alter table {} alter {} type {} using null").format(table, name, SQL(kind)))
        cursor.execute(SQL("comment on column {}.{} is {}").format(table, name, column.comment))


def _postgres_type(column: Column) -> str:
    element = column.type.removesuffix("[]").partition("(")[0]
    return _TYPES.get(element, "text") + ("[]" if column.type.endswith("[]") else "")


def _readable(column: Column) -> str:
    """PostgreSQL's text cannot hold a NUL."""
    name = f'"{column.name}"'
    return {
        "text": f"replace({name}::varchar, chr(0), '')",
        "text[]": f"list_transform({name}, lambda item: replace(item::varchar, chr(0), ''))",
    }.get(_postgres_type(column), name)
