"""Opening the published copy to read it."""

from pathlib import Path

import duckdb

from jobmarket.errors import JobmarketError


def open_published(path: Path) -> duckdb.DuckDBPyConnection:
    if not path.exists():
        raise JobmarketError(f"Nothing is published at {path} yet. Try `jobmarket run` or `jobmarket demo`.")
    # Attached to a new instance: connecting by path would get this process's cached, replaced file.
    connection = duckdb.connect(config={"autoinstall_known_extensions": False})
    quoted = str(path).replace("'", "''")
    connection.execute(f"attach '{quoted}' as published (read_only); use published")
    return connection
