"""Connections to the warehouse: their settings, their functions, and what a damaged file costs."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import duckdb
import pyarrow as pa
from duckdb.func import PythonUDFType
from duckdb.sqltypes import VARCHAR

from jobmarket.errors import JobmarketError
from jobmarket.extraction.identity import company_key
from jobmarket.extraction.text import clean_line, mend_encoding, plain_text
from jobmarket.sql import scalar

# DuckDB would download an extension that a query names.
DUCKDB_CONFIG: dict[str, Any] = {"autoinstall_known_extensions": False}
BASE_MEMORY_BYTES = 550_000_000
MEMORY_BYTES_PER_RECORD = 1_600


@contextmanager
def discarding_if_corrupt(path: Path) -> Iterator[None]:
    """A damaged block shows only when it is read, which may be in any step."""
    try:
        yield
    except Exception as error:
        if re.search("Corrupt database file|Data Corruption|Serialization Error", str(error)):
            path.unlink()
            raise JobmarketError("The warehouse was corrupt, and will be built again.") from error
        raise


def tune(connection: duckdb.DuckDBPyConnection) -> None:
    """Settings for every connection that writes the warehouse, dbt's too."""
    sizes = "select coalesce(sum(estimated_size), 0) from duckdb_tables() where table_name = 'records'"
    # Past this it spills to disk. Its own default is most of the machine, which it fills with cache.
    memory = BASE_MEMORY_BYTES + MEMORY_BYTES_PER_RECORD * scalar(connection, sizes)
    connection.execute(
        f"""
        set memory_limit = '{memory} bytes';
        -- So that large inserts stream.
        set preserve_insertion_order = false;
        -- Choosing among the encodings of short text takes longer than building the tables does.
        set disabled_compression_methods = 'dict_fsst,fsst,dictionary';
        set zstd_min_string_length = 512;
        -- An outer join then holds its right side in memory. Left to itself, DuckDB picks the long texts.
        set disabled_optimizers = 'build_side_probe_side';
        """
    )


def add_text_functions(connection: duckdb.DuckDBPyConnection) -> None:
    """Those that SQL lacks. The staging models need them."""
    for function in (clean_line, company_key, mend_encoding, plain_text):
        connection.create_function(
            function.__name__, _over_column(function), [VARCHAR], VARCHAR, type=PythonUDFType.ARROW
        )


def _over_column(function: Callable[[str], str]) -> Callable[[pa.Array], pa.Array]:
    def apply(column: pa.Array) -> pa.Array:
        texts = column.to_pylist()
        # Places and company names repeat all down a board.
        results = {text: function(text) for text in set(texts)}
        return pa.array([results[text] for text in texts], pa.string())

    return apply


def append(connection: duckdb.DuckDBPyConnection, table: str, rows: Iterable[Sequence[object]]) -> None:
    """Insert Python rows through Arrow, which is far quicker than executemany."""
    schema = connection.table(table).limit(0).to_arrow_table().schema
    if columns := list(zip(*rows, strict=True)):
        connection.from_arrow(pa.table(columns, schema=schema)).insert_into(table)
