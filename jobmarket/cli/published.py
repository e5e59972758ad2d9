"""What `jobs`, `show` and `mark` share: the published copy, with the user's marks laid over it."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Annotated

import typer
from duckdb import DuckDBPyConnection

from jobmarket.archive.journal import read_marks
from jobmarket.archive.location import open_archive
from jobmarket.cli.terminal import errors
from jobmarket.home import Home
from jobmarket.outputs.published import add_marks, open_published
from jobmarket.sql import column

KeyArgument = Annotated[str, typer.Argument(help="A job's key or the start of one, or a posting's key.")]


@contextmanager
def published_with_marks(home: Home) -> Iterator[DuckDBPyConnection]:
    with open_published(home.published_database) as published:
        # Asked of the file, which may have been copied out of a demo's home.
        if any(column(published, "select is_simulated from about")):
            errors.print("Simulated data: none of these companies or postings is real.", style="magenta")
        add_marks(published, read_marks(open_archive(home)))
        yield published
