"""Keeping the home from growing: all but the archive's contents has a bound."""

import time
from pathlib import Path

import dagster as dg
from dagster._core.storage.event_log import SqlEventLogStorage, SqliteEventLogStorage
from dagster._core.storage.event_log.schema import AssetCheckExecutionsTable

from jobmarket.archive import Archive
from jobmarket.archive.compaction import compact
from jobmarket.files import DRAFT_PATTERN
from jobmarket.home import Home
from jobmarket.runtime.instance import SHARDS_JOB

# Each takes about 2 MB. By job, so that sensors' runs do not push out the daily ones.
RUNS_KEPT_PER_JOB = 30
ABANDONED_AFTER_SECONDS = 3600
ENDED = [dg.DagsterRunStatus.SUCCESS, dg.DagsterRunStatus.FAILURE, dg.DagsterRunStatus.CANCELED]


def tidy(home: Home, archive: Archive, instance: dg.DagsterInstance, job_name: str) -> None:
    """The caller holds the writer's lock."""
    _delete_abandoned_drafts(home)
    for name in (job_name, SHARDS_JOB):
        for run in instance.get_runs(dg.RunsFilter(job_name=name, statuses=ENDED))[RUNS_KEPT_PER_JOB:]:
            _delete_run(instance, run.run_id)
    compact(archive)


def _delete_abandoned_drafts(home: Home) -> None:
    """A killed process leaves its draft. Only the lock's holder drafts a database; others may be at work."""
    for draft in home.root.rglob(DRAFT_PATTERN):
        is_own_database = draft.parent == home.published_database.parent and ".duckdb" in draft.name
        if is_own_database or draft.stat().st_mtime < time.time() - ABANDONED_AFTER_SECONDS:
            draft.unlink()


def _delete_run(instance: dg.DagsterInstance, run_id: str) -> None:
    instance.delete_run(run_id)
    # Dagster leaves the run's check results, and its emptied SQLite file.
    storage = instance.event_log_storage
    if isinstance(storage, SqlEventLogStorage):
        with storage.index_connection() as connection:
            results = AssetCheckExecutionsTable
            connection.execute(results.delete().where(results.c.run_id == run_id))
    if isinstance(storage, SqliteEventLogStorage):
        Path(storage.path_for_shard(run_id)).unlink(missing_ok=True)
