"""The warehouse file: opening it, and starting it afresh when it cannot be built upon."""

import re
import shutil
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from functools import cache
from importlib.metadata import version
from pathlib import Path
from typing import Any

import duckdb
import pyarrow as pa
import stamina
import xxhash

import jobmarket_dbt
from jobmarket.errors import JobmarketError
from jobmarket.files import replacing
from jobmarket.progress import progress
from jobmarket.sql import scalar

DBT_PROJECT = Path(jobmarket_dbt.__file__).parent
PACKAGE = Path(__file__).parent.parent

# DuckDB would download an extension that a query names.
DUCKDB_CONFIG: dict[str, Any] = {"autoinstall_known_extensions": False}
BASE_MEMORY_BYTES = 550_000_000
MEMORY_BYTES_PER_RECORD = 1_600


class WarehouseInUseError(JobmarketError):
    pass


@cache
def rules_stamp() -> str:
    """Changes whenever an upgrade could make other rows from the same archive."""
    folders = [DBT_PROJECT / name for name in ("macros", "models", "snapshots", "tests")]
    files = [
        path
        for folder in folders
        for path in folder.rglob("*")
        if path.suffix in (".md", ".py", ".sql", ".yml")
    ]
    files += [*DBT_PROJECT.glob("[a-z]*.yml"), PACKAGE / "extraction" / "text.py"]
    files += [path for path in (PACKAGE / "warehouse").iterdir() if path.is_file()]
    digest = xxhash.xxh3_64(f"{duckdb.__version__} {version('CurrencyConverter')}".encode())
    for path in sorted(files):
        digest.update(path.read_bytes())
    return digest.hexdigest()


def prepare(path: Path, *, afresh: bool = False) -> None:
    """Leave at `path` a warehouse that today's rules made, if need be an empty one."""
    if path.exists() and _stamp_of(path) == rules_stamp() and not afresh:
        return
    if path.parent.exists():
        path.unlink(missing_ok=True)
        shutil.rmtree(path.parent)
    with replacing(path) as draft, duckdb.connect(draft, config=DUCKDB_CONFIG) as connection:
        connection.execute(Path(__file__).with_name("raw_schema.sql").read_text())
        connection.execute("insert into raw.stamp values (?)", [rules_stamp()])


# The dbt process of a killed run can outlive it by a moment.
@stamina.retry(on=WarehouseInUseError, attempts=None, timeout=30)
def _stamp_of(path: Path) -> str | None:
    try:
        with duckdb.connect(path, config=DUCKDB_CONFIG) as connection:
            return str(scalar(connection, "select max(stamp) from raw.stamp"))
    except duckdb.Error as error:
        if "Could not set lock" in str(error):
            raise WarehouseInUseError(
                f"Another program has {path} open. Close it, and query the published copy instead."
            ) from error
        progress.warning("The warehouse cannot be opened, so it is built again: %s", error)
        return None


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


def append(connection: duckdb.DuckDBPyConnection, table: str, rows: Iterable[Sequence[object]]) -> None:
    """Insert Python rows through Arrow, which is far quicker than executemany."""
    schema = connection.table(table).limit(0).to_arrow_table().schema
    if columns := list(zip(*rows, strict=True)):
        connection.from_arrow(pa.table(columns, schema=schema)).insert_into(table)
