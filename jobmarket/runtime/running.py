"""Running a job of the graph in this process, as the commands do."""

import gc
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta

import dagster as dg

from jobmarket.defs.assets.published import PUBLISHED
from jobmarket.defs.factory import build_definitions
from jobmarket.defs.jobs import daily_job, housekeeping_job
from jobmarket.errors import Fault
from jobmarket.home import Home
from jobmarket.progress import progress
from jobmarket.runtime.faults import Graph, check_faults, failure_causes, tell_faults
from jobmarket.runtime.instance import event_index_held_open, open_instance
from jobmarket.runtime.killed_runs import COMMAND_TAG, end_killed_commands
from jobmarket.warehouse.database import TRY_AGAIN

MOST_TRIES = 5
# A command prints its own summary of what failed.
QUIET = {"loggers": {"console": {"config": {"log_level": "CRITICAL"}}}}


@dataclass(frozen=True)
class RunSummary:
    is_published: bool
    failure: str | None
    faults: list[Fault]


def run_job(home: Home, job_name: str, command: str) -> RunSummary:
    """The caller holds the commands' lock."""
    for _ in range(MOST_TRIES):
        summary = _run_once(home, job_name, command)
        if summary.failure not in TRY_AGAIN:
            break
        progress.warning(summary.failure)
    return summary


def _run_once(home: Home, job_name: str, command: str) -> RunSummary:
    def execute(name: str, **config: object) -> dg.ExecuteInProcessResult:
        return definitions.resolve_job_def(name).execute_in_process(
            instance=instance, raise_on_error=False, tags={COMMAND_TAG: command}, run_config=QUIET | config
        )

    definitions, is_fetching = build_definitions(home), job_name == daily_job.name
    # What is imported stays, so the collector need not scan it before dbt starts, or at the exit.
    gc.freeze()
    with open_instance(home) as instance, event_index_held_open(instance):
        end_killed_commands(home, instance)
        result = execute(job_name, ops={"published__digest": {"config": {"send": is_fetching}}})
        # Under cron no schedule does this.
        if is_fetching and not _was_tidied_today(instance):
            execute(housekeeping_job.name)
        tell_faults(
            home, instance, Graph.of([*(definitions.assets or []), *(definitions.asset_checks or [])])
        )
        return RunSummary(
            is_published=any(e.asset_key == PUBLISHED for e in result.get_asset_materialization_events()),
            failure=None if result.success else next(iter(failure_causes(instance, result.run_id).values())),
            faults=[fault for check in result.get_asset_check_evaluations() for fault in check_faults(check)],
        )


def _was_tidied_today(instance: dg.DagsterInstance) -> bool:
    done = dg.RunsFilter(job_name=housekeeping_job.name, statuses=[dg.DagsterRunStatus.SUCCESS])
    records = instance.get_run_records(done, limit=1)
    return any(abs(datetime.now(UTC) - record.create_timestamp) < timedelta(days=1) for record in records)
