"""Dagster's own state, kept in the home so that the web UI shows the command line's runs."""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

import dagster as dg
from dagster._core.storage.event_log import SqliteEventLogStorage

from jobmarket.errors import JobmarketError
from jobmarket.files import write_whole
from jobmarket.home import Home
from jobmarket.settings import load_settings
from jobmarket.settings.cluster import Cluster

SHARDS_JOB = "fetch_shards"
# The address holds a password, so dagster.yaml, and what is sent to workers, only name this variable.
STORAGE_VARIABLE = "JOBMARKET_DAGSTER_STORAGE"

DAGSTER_YAML = """\
telemetry:
  enabled: false
nux:
  enabled: false
# The warehouse takes one writer, so more runs would only wait for its lock.
concurrency:
  runs:
    max_concurrent_runs: 1
retention:
  schedule:
    purge_after_days: 30
  sensor:
    purge_after_days: 7
compute_logs:
  module: dagster._core.storage.noop_compute_log_manager
  class: NoOpComputeLogManager
"""
SHARED_STORAGE = f"""\
storage:
  postgres:
    postgres_url:
      env: {STORAGE_VARIABLE}
"""


def export_storage(cluster: Cluster) -> None:
    # SQLAlchemy 2.1 would choose psycopg 3, on which dagster-postgres's NOTIFY is a syntax error.
    os.environ[STORAGE_VARIABLE] = cluster.storage.get_secret_value().replace("://", "+psycopg2://", 1)


def instance_folder(home: Home) -> Path:
    """A cluster has its own, so that `[cluster]` can come and go without an edit to dagster.yaml."""
    return home.dagster / "cluster" if load_settings(home).cluster else home.dagster


def open_instance(home: Home) -> dg.DagsterInstance:
    cluster, folder = load_settings(home).cluster, instance_folder(home)
    settings_file = folder / "dagster.yaml"
    if not settings_file.exists():
        write_whole(settings_file, (DAGSTER_YAML + (SHARED_STORAGE if cluster else "")).encode())
    if cluster is None:
        return dg.DagsterInstance.from_config(str(folder))

    from dagster_postgres.utils import DagsterPostgresException

    export_storage(cluster)
    try:
        return dg.DagsterInstance.from_config(str(folder))
    except DagsterPostgresException as error:
        raise JobmarketError(f"cluster.storage cannot be used: {error.__cause__}") from None


@contextmanager
def event_index_held_open(instance: dg.DagsterInstance) -> Iterator[None]:
    """Dagster connects anew for each event, and SQLite checkpoints whenever its last connection closes.

    A run's own file is not held, since the web UI follows a run by watching that file change.
    """
    storage = instance.event_log_storage
    if not isinstance(storage, SqliteEventLogStorage):
        yield
        return
    with closing(sqlite3.connect(storage.path_for_shard("index"))) as connection:
        connection.execute("select count(*) from sqlite_master").fetchall()
        yield
