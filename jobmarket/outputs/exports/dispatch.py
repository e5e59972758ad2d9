"""Choosing the writer for a target. Each is imported only when asked for, as some are slow to load."""

from pathlib import Path

import duckdb

from jobmarket.errors import JobmarketError, UsageError
from jobmarket.files import replacing
from jobmarket.home import Home
from jobmarket.outputs.exports.marts import is_simulated
from jobmarket.outputs.exports.targets import Format, describe_target, destination, format_of
from jobmarket.outputs.published import add_marks, open_published

DEFAULT_TABLE = "postings"


def export_to(
    home: Home, target: str, *, timezone: str, table: str | None = None, relative_to: Path | None = None
) -> str:
    """Write `target` and say what was written. A relative path starts at `published/` by default."""
    kind = format_of(target)
    if table is not None and kind not in (Format.CSV, Format.PARQUET):
        raise UsageError("--table goes with a .csv or .parquet target only.")
    path = None if kind is Format.POSTGRES else destination(home, target, relative_to)
    place = path or describe_target(target)
    try:
        with open_published(home.published_database) as published:
            notice = " The data is simulated." if is_simulated(published) else ""
            if path is None:
                from jobmarket.outputs.exports.postgres import write_postgres

                written = write_postgres(published, target)
            else:
                with replacing(path) as draft:
                    written = _write_file(kind, published, draft, home, timezone, table or DEFAULT_TABLE)
    except OSError as error:
        raise JobmarketError(f"Could not write {place}: {error.strerror or error}.") from error
    except duckdb.Error as error:
        raise JobmarketError(f"Could not export to {place}: {error}") from error
    return f"Wrote {place}: {written}.{notice}"


def _write_file(
    kind: Format, published: duckdb.DuckDBPyConnection, path: Path, home: Home, timezone: str, table: str
) -> str:
    if kind in (Format.CSV, Format.PARQUET):
        from jobmarket.outputs.exports.flat_files import write_csv, write_parquet

        return (write_csv if kind is Format.CSV else write_parquet)(published, table, path)
    if kind is Format.PDF:
        from jobmarket.outputs.exports.pdf import write_pdf

        return write_pdf(home.report, path, timezone, simulated=is_simulated(published))

    from jobmarket.archive.journal import read_marks
    from jobmarket.archive.location import open_archive

    add_marks(published, read_marks(open_archive(home)))
    if kind is Format.ATOM:
        from jobmarket.outputs.exports.feed import write_feed

        return write_feed(published, path)

    from jobmarket.outputs.exports.workbook import write_workbook

    return write_workbook(published, path, timezone)
