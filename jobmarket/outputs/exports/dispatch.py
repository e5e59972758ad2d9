"""Choosing the writer for a target. Each is imported only when asked for, as some are slow to load."""

from pathlib import Path

import duckdb

from jobmarket.errors import JobmarketError, UsageError
from jobmarket.files import replacing
from jobmarket.home import Home
from jobmarket.outputs.exports.marts import Mart, find_mart, is_simulated, mart_of_query
from jobmarket.outputs.exports.targets import Format, describe_target, destination, format_of
from jobmarket.outputs.published import add_marks, open_published

DEFAULT_TABLE = "postings"
FLAT_FILES = (Format.CSV, Format.PARQUET)


def export_to(
    home: Home,
    target: str,
    *,
    timezone: str,
    table: str | None = None,
    sql: str | None = None,
    relative_to: Path | None = None,
) -> str:
    """Write `target` and say what was written. A relative path starts at `published/` by default."""
    kind = format_of(target)
    if table is not None and sql is not None:
        raise UsageError("Give --table or --sql, not both.")
    if table is not None and kind not in FLAT_FILES:
        raise UsageError("--table goes with a .csv or .parquet target only.")
    if sql is not None and kind not in (*FLAT_FILES, Format.WORKBOOK):
        raise UsageError("--sql goes with a .csv, .parquet or .xlsx target only.")
    path = None if kind in (Format.POSTGRES, Format.BUCKET) else destination(home, target, relative_to)
    place = path or describe_target(target)
    try:
        with open_published(home.published_database) as published:
            notice = " The data is simulated." if is_simulated(published) else ""
            if path is None:
                written = _write_to_server(kind, published, target, home)
            elif kind is Format.FOLDER:
                from jobmarket.outputs.exports.folders import write_folder

                written = write_folder(published, path)
            elif sql is not None or kind in FLAT_FILES:
                mart = (
                    find_mart(published, table or DEFAULT_TABLE)
                    if sql is None
                    else mart_of_query(published, sql)
                )
                with replacing(path) as draft:
                    written = _write_rows(kind, published, mart, draft, timezone)
            else:
                with replacing(path) as draft:
                    written = _write_document(kind, published, draft, home, timezone)
    except OSError as error:
        raise JobmarketError(f"Could not write {place}: {error.strerror or error}.") from error
    except duckdb.Error as error:
        raise JobmarketError(f"Could not export to {place}: {error}") from error
    return f"Wrote {place}: {written}.{notice}"


def _write_to_server(kind: Format, published: duckdb.DuckDBPyConnection, address: str, home: Home) -> str:
    if kind is Format.BUCKET:
        from jobmarket.outputs.exports.folders import write_bucket

        return write_bucket(published, address, home)

    from jobmarket.outputs.exports.postgres import write_postgres

    return write_postgres(published, address)


def _write_rows(
    kind: Format, published: duckdb.DuckDBPyConnection, mart: Mart, path: Path, timezone: str
) -> str:
    if kind is Format.WORKBOOK:
        from jobmarket.outputs.exports.workbook import write_one_sheet

        return write_one_sheet(published, mart, path, timezone)

    from jobmarket.outputs.exports.flat_files import write_csv, write_parquet

    return (write_csv if kind is Format.CSV else write_parquet)(published, mart, path)


def _write_document(
    kind: Format, published: duckdb.DuckDBPyConnection, path: Path, home: Home, timezone: str
) -> str:
    if kind is Format.PDF:
        from jobmarket.outputs.exports.pdf import write_pdf

        return write_pdf(home.report, path, timezone, simulated=is_simulated(published))

    from jobmarket.archive.journal import read_marks
    from jobmarket.archive.location import open_archive

    add_marks(published, read_marks(open_archive(home)))
    if kind is Format.ATOM:
        from jobmarket.outputs.exports.feed import write_feed

        return write_feed(published, path)

    from jobmarket.outputs.applications import apply_steps
    from jobmarket.outputs.exports.workbook import write_workbook

    apply_steps(published, open_archive(home))
    return write_workbook(published, path, timezone)
