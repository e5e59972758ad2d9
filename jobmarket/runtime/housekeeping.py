"""Keeping the home from growing."""

import os
import shutil
import time
from collections import Counter
from contextlib import suppress

import dagster as dg
from filelock import FileLock, Timeout

from jobmarket.archive import Archive
from jobmarket.archive.compaction import compact
from jobmarket.files import DRAFT_PATTERN
from jobmarket.home import Home
from jobmarket.runtime.faults import ENDED
from jobmarket.runtime.instance import event_files
from jobmarket.runtime.lock import source_lock_file
from jobmarket.warehouse.dbt_project import load_project

# Each takes about 2 MB. By job, so that polls do not push out the daily runs.
RUNS_KEPT_PER_JOB = 30
# Beside the current one. A run that is waiting for the lock may have loaded an earlier one.
PROJECTS_KEPT = 2
ABANDONED_AFTER_SECONDS = 3600


def tidy(home: Home, archive: Archive, instance: dg.DagsterInstance) -> None:
    """The caller holds the writer's lock."""
    _delete_abandoned_drafts(home)
    _delete_old_runs(instance)
    in_use = load_project(home).folder
    projects = sorted(
        set(in_use.parent.iterdir()) - {in_use, in_use.with_name("parse.lock")}, key=os.path.getmtime
    )
    for path in projects[:-PROJECTS_KEPT]:
        shutil.rmtree(path) if path.is_dir() else path.unlink()
    for source in archive.sources():
        # One that is being fetched is left for the next time.
        with suppress(Timeout), FileLock(source_lock_file(home, source), timeout=0):
            compact(archive, source)


def _delete_abandoned_drafts(home: Home) -> None:
    """A killed process leaves its draft. Only the lock's holder drafts a database; others may be at work."""
    for draft in home.root.rglob(DRAFT_PATTERN):
        is_own_database = draft.parent == home.published_database.parent and ".duckdb" in draft.name
        with suppress(FileNotFoundError):
            if is_own_database or draft.stat().st_mtime < time.time() - ABANDONED_AFTER_SECONDS:
                draft.unlink()


def _delete_old_runs(instance: dg.DagsterInstance) -> None:
    kept: Counter[str] = Counter()
    for run in instance.get_runs(ENDED):
        kept[run.job_name] += 1
        if kept[run.job_name] > RUNS_KEPT_PER_JOB:
            instance.delete_run(run.run_id)
            # Dagster empties the run's file, and leaves it.
            (event_files(instance) / f"{run.run_id}.db").unlink(missing_ok=True)
