"""Running a job of the graph in this process, as the commands do."""

import gc
import io
from contextlib import redirect_stdout
from dataclasses import dataclass
from datetime import UTC, datetime

from jobmarket.defs.assets.raw import PUBLISHED
from jobmarket.defs.factory import build_definitions
from jobmarket.defs.sensors import QUIET
from jobmarket.home import Home
from jobmarket.outputs.alerts import announce
from jobmarket.progress import progress
from jobmarket.runtime.faults import check_faults, current_faults, failure_cause
from jobmarket.runtime.instance import event_index_held_open, open_instance
from jobmarket.runtime.killed_runs import COMMAND_TAG, end_killed_commands
from jobmarket.settings import load_settings
from jobmarket.warehouse.health import Fault


@dataclass(frozen=True)
class RunSummary:
    is_published: bool
    failure: str | None
    faults: list[Fault]


def run_job(home: Home, job_name: str, command: str, *, rebuild: bool = False) -> RunSummary:
    """The caller holds the writer's lock."""
    had_warehouse = home.warehouse.exists()
    summary = _run_once(home, job_name, command, rebuild)
    if had_warehouse and not home.warehouse.exists():
        progress.warning(summary.failure)
        return _run_once(home, job_name, command, rebuild)
    return summary


def _run_once(home: Home, job_name: str, command: str, rebuild: bool) -> RunSummary:
    definitions = build_definitions(home)
    # What is imported stays, so the collector need not scan it before dbt starts, or at the exit.
    gc.freeze()
    # dagster-dbt copies dbt's log to standard output. Its errors reach the summary as the run's failure.
    with open_instance(home) as instance, event_index_held_open(instance), redirect_stdout(io.StringIO()):
        end_killed_commands(instance)
        result = definitions.resolve_job_def(job_name).execute_in_process(
            instance=instance,
            raise_on_error=False,
            tags={COMMAND_TAG: command},
            run_config={"ops": {"load": {"config": {"rebuild": rebuild}}}, **QUIET},
        )
        graph = definitions.resolve_asset_graph()
        faults = current_faults(
            instance, graph.get_all_asset_keys(), graph.asset_check_keys, datetime.now(UTC)
        )
        announce(home, load_settings(home).alerts.urls, faults)
        return RunSummary(
            is_published=any(e.asset_key == PUBLISHED for e in result.get_asset_materialization_events()),
            failure=None if result.success else failure_cause(instance, result.run_id),
            faults=[fault for check in result.get_asset_check_evaluations() for fault in check_faults(check)],
        )
