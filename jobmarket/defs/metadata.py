"""What the web UI shows of a table, and of a check's result."""

from collections.abc import Mapping, Sequence
from typing import Any

import dagster as dg
from duckdb import DuckDBPyConnection

from jobmarket.errors import Fault
from jobmarket.outputs.words import first_few
from jobmarket.sql import scalar


def measure(connection: DuckDBPyConnection, table: str) -> dict[str, Any]:
    """As dbt's `log_measures` does."""
    rows = connection.sql(f"from {table}")
    columns = [(name, str(kind).lower()) for name, kind in zip(rows.columns, rows.types, strict=True)]
    return {"rows": scalar(connection, f"select count(*) from {table}"), "columns": columns}


def table_metadata(measures: Mapping[str, Any], documented: Mapping[str, Any] = {}) -> dict[str, Any]:
    columns = [
        dg.TableColumn(name, kind, documented.get(name, {}).get("description"))
        for name, kind in measures["columns"]
    ]
    return {"dagster/row_count": measures["rows"], "dagster/column_schema": dg.TableSchema(columns)}


def check_result(key: dg.AssetCheckKey, faults: Sequence[Fault], **metadata: Any) -> dg.AssetCheckResult:
    only_warns = bool(faults) and all(fault.only_warns for fault in faults)
    if faults:
        metadata["reason"] = first_few([f"{fault.subject}: {fault.message}" for fault in faults])
        # All of them, for the alerts.
        metadata["faults"] = dg.MetadataValue.json({fault.subject: fault.message for fault in faults})
    return dg.AssetCheckResult(
        asset_key=key.asset_key,
        check_name=key.name,
        passed=not faults,
        severity=dg.AssetCheckSeverity.WARN if only_warns else dg.AssetCheckSeverity.ERROR,
        metadata=metadata,
    )
