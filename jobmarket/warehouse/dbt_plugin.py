"""Gives dbt's DuckDB our settings and the text functions that SQL lacks. `profiles.yml` names this module."""

from collections.abc import Callable

import pyarrow as pa
from dbt.adapters.duckdb.plugins import BasePlugin
from duckdb import DuckDBPyConnection
from duckdb.func import PythonUDFType
from duckdb.sqltypes import VARCHAR

from jobmarket.extraction.identity import company_key
from jobmarket.extraction.text import clean_line, mend_encoding, plain_text
from jobmarket.warehouse.database import tune


def _over_column(function: Callable[[str], str]) -> Callable[[pa.Array], pa.Array]:
    def apply(column: pa.Array) -> pa.Array:
        texts = column.to_pylist()
        # Places and company names repeat all down a board.
        results = {text: function(text) for text in set(texts)}
        return pa.array([results[text] for text in texts], pa.string())

    return apply


class Plugin(BasePlugin):
    def configure_connection(self, conn: DuckDBPyConnection) -> None:
        tune(conn)
        for function in (clean_line, company_key, mend_encoding, plain_text):
            conn.create_function(
                function.__name__, _over_column(function), [VARCHAR], VARCHAR, type=PythonUDFType.ARROW
            )
