"""What is wrong now, read from Dagster's own records. Alerts, exit codes and `status` all use this."""

from collections.abc import Collection, Iterator
from datetime import UTC, datetime

import dagster as dg
from dagster_shared.error import SerializableErrorInfo

from jobmarket.defs.freshness import STALE_AFTER
from jobmarket.outputs.words import first_few
from jobmarket.runtime.instance import SHARDS_JOB
from jobmarket.warehouse.health import Fault


def check_faults(evaluation: dg.AssetCheckEvaluation) -> Iterator[Fault]:
    if evaluation.passed:
        return
    only_warns = evaluation.severity is dg.AssetCheckSeverity.WARN
    found = evaluation.metadata.get("faults")
    if isinstance(found, dg.JsonMetadataValue) and isinstance(found.data, dict):
        for subject, message in found.data.items():
            yield Fault(f"{evaluation.check_name} ({subject})", message, only_warns)
    else:
        yield Fault(evaluation.check_name, f"a test of {evaluation.asset_key.path[-1]} failed", only_warns)


def root_cause(error: SerializableErrorInfo) -> str:
    """Without Dagster's wrapping."""
    while error.cause and (error.cls_name or "").startswith("Dagster"):
        error = error.cause
    message = error.message.strip()
    return message.split(": ", 1)[-1] if message.startswith("jobmarket.") else message


def failure_cause(instance: dg.DagsterInstance, run_id: str) -> str:
    """The first error of a failed run."""
    failures = {dg.DagsterEventType.STEP_FAILURE, dg.DagsterEventType.RUN_FAILURE}
    for entry in instance.all_logs(run_id, of_type=failures):
        if error := getattr(entry.get_dagster_event().event_specific_data, "error", None):
            return root_cause(error)
    return "it was stopped before its end"


def current_faults(
    instance: dg.DagsterInstance,
    asset_keys: Collection[dg.AssetKey],
    check_keys: Collection[dg.AssetCheckKey],
    now: datetime,
) -> Iterator[Fault]:
    for summary in instance.event_log_storage.get_asset_check_summary_records(list(check_keys)).values():
        record = summary.last_completed_check_execution_record
        if record and record.evaluation:
            yield from check_faults(record.evaluation)

    ended = dg.RunsFilter(statuses=[dg.DagsterRunStatus.SUCCESS, dg.DagsterRunStatus.FAILURE])
    # A run of shards is newer than the run that started it, whose checks report what it lost.
    for run in [run for run in instance.get_runs(ended, limit=3) if run.job_name != SHARDS_JOB][:1]:
        if run.is_failure:
            yield Fault("the last run", f"it failed: {failure_cause(instance, run.run_id)}")

    # From the materializations, since under cron no daemon keeps the freshness states.
    stale = [
        entry.asset_key.to_user_string()
        for entry in (record.asset_entry for record in instance.get_asset_records(list(asset_keys)))
        if entry.last_materialization
        and now - datetime.fromtimestamp(entry.last_materialization.timestamp, UTC) > STALE_AFTER
    ]
    if stale:
        hours = STALE_AFTER.total_seconds() / 3600
        yield Fault("stale assets", f"not materialized for {hours:.0f} hours: {first_few(sorted(stale))}")
