"""Dagster's own state, kept in the home so that the web UI shows the command line's runs."""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

import dagster as dg
import yaml

from jobmarket.errors import JobmarketError
from jobmarket.files import write_whole
from jobmarket.home import Home
from jobmarket.settings import load_settings
from jobmarket.settings.cluster import Cluster

HOUSEKEEPING_JOB = "housekeeping"
SHARDS_JOB = "fetch_shards"
# The address holds a password, so dagster.yaml, and what is sent to workers, only name this variable.
STORAGE_VARIABLE = "JOBMARKET_DAGSTER_STORAGE"

DAGSTER_YAML = Path(__file__).with_name("dagster.yaml")
# What an earlier version wrote into a home is not the user's choice.
EARLIER_DEFAULTS = {"concurrency": {"runs": {"max_concurrent_runs": 1}}}
SHARED_STORAGE = {"storage": {"postgres": {"postgres_url": {"env": STORAGE_VARIABLE}}}}


def export_storage(cluster: Cluster) -> None:
    # SQLAlchemy 2.1 would choose psycopg 3, on which dagster-postgres's NOTIFY is a syntax error.
    os.environ[STORAGE_VARIABLE] = cluster.storage.get_secret_value().replace("://", "+psycopg2://", 1)


def instance_folder(home: Home) -> Path:
    """A cluster has its own, so that `[cluster]` can come and go without an edit to dagster.yaml."""
    return home.dagster / "cluster" if load_settings(home).cluster else home.dagster


def open_instance(home: Home) -> dg.DagsterInstance:
    cluster, folder = load_settings(home).cluster, instance_folder(home)
    settings_file = folder / "dagster.yaml"
    found = (settings_file.exists() and yaml.safe_load(settings_file.read_bytes())) or {}
    own = {key: value for key, value in found.items() if value != EARLIER_DEFAULTS.get(key, ...)}
    wanted = yaml.safe_load(DAGSTER_YAML.read_bytes()) | (SHARED_STORAGE if cluster else {}) | own
    if wanted != found:
        write_whole(settings_file, yaml.safe_dump(wanted).encode())
    if cluster is None:
        return dg.DagsterInstance.from_config(str(folder))

    from dagster_postgres.utils import DagsterPostgresException

    export_storage(cluster)
    try:
        return dg.DagsterInstance.from_config(str(folder))
    except DagsterPostgresException as error:
        raise JobmarketError(f"cluster.storage cannot be used: {error.__cause__}") from None


def event_files(instance: dg.DagsterInstance) -> Path:
    """Where the default storage keeps a SQLite file for each run, and an index of them."""
    return Path(instance.root_directory) / "history" / "runs"


@contextmanager
def event_index_held_open(instance: dg.DagsterInstance) -> Iterator[None]:
    """Dagster connects anew for each event, and SQLite checkpoints whenever its last connection closes.

    A run's own file is not held, since the web UI follows a run by watching that file change.
    """
    index = event_files(instance) / "index.db"
    with closing(sqlite3.connect(index if index.exists() else ":memory:")) as connection:
        connection.execute("select count(*) from sqlite_master").fetchall()
        yield
