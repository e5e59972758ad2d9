"""Ending the runs whose process has died. They would hold the queue's one place for good."""

import time

import dagster as dg
from filelock import FileLock, Timeout

from jobmarket.home import Home

COMMAND_TAG = "jobmarket/command"
# A run that the daemon launched may be starting, or may have no step that takes the lock.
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


def end_killed_commands(instance: dg.DagsterInstance) -> None:
    """The caller holds the lock. A command's run lives only under it, so any that looks alive was killed."""
    for run in instance.get_runs(UNENDED):
        if COMMAND_TAG in run.tags:
            instance.report_run_failed(run, MESSAGE)


def end_killed_runs(home: Home, instance: dg.DagsterInstance) -> None:
    """If the lock is free, no run is writing or waiting to."""
    if not instance.get_runs_count(UNENDED):
        return
    try:
        with FileLock(home.lock_file, timeout=0):
            end_killed_commands(instance)
            for record in instance.get_run_records(UNENDED):
                if time.time() - record.update_timestamp.timestamp() > LONGEST_SILENCE_SECONDS:
                    instance.report_run_failed(record.dagster_run, MESSAGE)
    except Timeout:
        return
