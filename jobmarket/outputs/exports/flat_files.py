"""One table or query as CSV or Parquet."""

import csv
from pathlib import Path

import duckdb

from jobmarket.outputs.cells import as_text_cell
from jobmarket.outputs.exports.marts import (
    SIMULATED_NOTICE,
    Column,
    Mart,
    is_simulated,
    limit_memory,
    stream_rows,
)
from jobmarket.outputs.words import counted

# A group is held in memory whole, and a posting's description runs to several kilobytes.
ROWS_PER_GROUP = 10_240


def write_csv(published: duckdb.DuckDBPyConnection, mart: Mart, path: Path) -> str:
    fields = {column.name: _csv_field(column) for column in mart.columns}
    if is_simulated(published):
        fields.setdefault("is_simulated", "'true'")
    limit_memory(published)
    count = 0
    # Without the byte order mark, Excel reads UTF-8 as the system's old code page.
    with path.open("w", encoding="utf-8-sig", newline="") as file:
        writer = csv.writer(file)
        writer.writerow(map(as_text_cell, fields))
        for row in stream_rows(published, f'select {", ".join(fields.values())} from "{mart.name}"'):
            writer.writerow([as_text_cell(value) if isinstance(value, str) else value for value in row])
            count += 1
    return f"{counted(count, 'row')} of {mart.name}"


def _csv_field(column: Column) -> str:
    # Excel shows a time that has fractions of a second as minutes and seconds alone.
    return f"strftime({column.as_cell}, '%Y-%m-%d %H:%M:%S')" if column.is_time else column.as_cell


def write_parquet(published: duckdb.DuckDBPyConnection, mart: Mart, path: Path) -> str:
    options = f"format parquet, compression zstd, row_group_size {ROWS_PER_GROUP}"
    if is_simulated(published):
        options += f", kv_metadata {{simulated: '{SIMULATED_NOTICE}'}}"
    limit_memory(published)
    [(count,)] = published.execute(f'copy "{mart.name}" to ? ({options})', [str(path)]).fetchall()
    return f"{counted(count, 'row')} of {mart.name}"
