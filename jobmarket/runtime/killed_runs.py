"""Ending the runs whose process has died. They would hold a place in the queue for good."""

import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import dagster as dg
from filelock import FileLock, Timeout

from jobmarket.home import Home
from jobmarket.runtime.instance import SHARDS_JOB
from jobmarket.runtime.lock import command_lock_file, is_held

COMMAND_TAG = "jobmarket/command"
# A run that the daemon launched may still be starting.
LONGEST_SILENCE_SECONDS = 900
UNENDED = dg.RunsFilter(
    statuses=[
        dg.DagsterRunStatus.NOT_STARTED,
        dg.DagsterRunStatus.STARTING,
        dg.DagsterRunStatus.STARTED,
        dg.DagsterRunStatus.CANCELING,
    ]
)
MESSAGE = "Its process ended before the run did."


@contextmanager
def living(home: Home, run_id: str) -> Iterator[None]:
    """A run shows that its process lives by a lock of its own."""
    path = _sign_of_life(home, run_id)
    # A step may take it while the warehouse's resource holds it.
    lock = FileLock(path, is_singleton=True)
    try:
        with lock:
            yield
    finally:
        if not lock.is_locked:
            path.unlink(missing_ok=True)


def end_killed_commands(home: Home, instance: dg.DagsterInstance) -> None:
    """The caller holds the commands' lock. A command's run that looks alive was therefore killed."""
    for run in instance.get_runs(UNENDED):
        if COMMAND_TAG in run.tags:
            _end(home, instance, run)


def end_killed_runs(home: Home, instance: dg.DagsterInstance) -> None:
    if not (records := instance.get_run_records(UNENDED)):
        return
    with suppress(Timeout), FileLock(command_lock_file(home), timeout=0):
        end_killed_commands(home, instance)
    run_ids = (record.dagster_run.run_id for record in records)
    alive = {run_id for run_id in run_ids if is_held(_sign_of_life(home, run_id))}
    for record in records:
        run = record.dagster_run
        # A run of shards lives in the process of the run that started it.
        is_alive = run.run_id in alive or (run.job_name == SHARDS_JOB and alive)
        is_silent = time.time() - record.update_timestamp.timestamp() > LONGEST_SILENCE_SECONDS
        if is_silent and not is_alive and COMMAND_TAG not in run.tags:
            _end(home, instance, run)


def _end(home: Home, instance: dg.DagsterInstance, run: dg.DagsterRun) -> None:
    # It may have ended by itself since it was listed.
    if (current := instance.get_run_by_id(run.run_id)) and not current.is_finished:
        instance.report_run_failed(run, MESSAGE)
    _sign_of_life(home, run.run_id).unlink(missing_ok=True)


def _sign_of_life(home: Home, run_id: str) -> Path:
    return home.locks / f"run-{run_id}.lock"
