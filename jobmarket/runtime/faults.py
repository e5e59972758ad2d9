"""What is wrong now. It is kept in the home, since any Dagster instance may hold only some of the runs."""

import time
from collections.abc import Collection, Iterable, Iterator, Sequence
from typing import Any, NamedTuple, Self

import dagster as dg
import msgspec
from filelock import FileLock
from pydantic import SecretStr

from jobmarket.errors import Fault, UsageError
from jobmarket.files import write_whole
from jobmarket.home import Home
from jobmarket.outputs.alerts import announce
from jobmarket.outputs.words import first_few
from jobmarket.runtime.instance import HOUSEKEEPING_JOB, SHARDS_JOB
from jobmarket.settings import load_alert_urls, load_settings
from jobmarket.warehouse.health import STALE_AFTER

# Its value is the run's id, since a re-execution inherits the tags.
READ_TAG = ".dagster/jobmarket_read"
RUNS_LOOKED_AT = 50
ENDED = dg.RunsFilter(
    statuses=[dg.DagsterRunStatus.SUCCESS, dg.DagsterRunStatus.FAILURE, dg.DagsterRunStatus.CANCELED]
)
Kind = dg.DagsterEventType
EVIDENCE = {Kind.ASSET_CHECK_EVALUATION, Kind.ASSET_MATERIALIZATION}
PLANS = {Kind.ASSET_CHECK_EVALUATION_PLANNED, Kind.ASSET_MATERIALIZATION_PLANNED}
FAILURES = {Kind.ENGINE_EVENT, Kind.STEP_FAILURE, Kind.RUN_FAILURE}


class Graph(NamedTuple):
    """The names of today's assets and checks. What has left the graph neither fails nor recovers."""

    assets: set[str]
    checks: set[str]

    @classmethod
    def of(cls, definitions: Iterable[Any]) -> Self:
        return cls(
            {key.to_user_string() for each in definitions for key in each.keys},
            {key.to_user_string() for each in definitions for key in each.check_keys},
        )


class Failure(msgspec.Struct):
    cause: str
    # The assets and checks that it left undone, or the name of a job that has none. It stands while any is.
    owed: set[str]


class Findings(msgspec.Struct):
    """The newest evidence on each check, step and asset."""

    checks: dict[str, list[Fault]] = {}
    failures: dict[str, Failure] = {}
    made_at: dict[str, float] = {}

    @classmethod
    def read(cls, home: Home, instance: dg.DagsterInstance) -> Self:
        """Brought up to date with the instance's ended runs."""
        with FileLock(home.findings.with_suffix(".lock")):
            try:
                findings = msgspec.json.decode(home.findings.read_bytes(), type=cls)
            except (FileNotFoundError, msgspec.DecodeError):
                findings = cls()
            records = instance.get_run_records(ENDED, limit=RUNS_LOOKED_AT)
            for record in sorted(records, key=lambda record: record.end_time or 0):
                # The checks of the run that started a run of shards report what that lost.
                if (run := record.dagster_run).tags.get(
                    READ_TAG
                ) != run.run_id and run.job_name != SHARDS_JOB:
                    findings._take_ended(instance, run)
                    write_whole(home.findings, msgspec.json.encode(findings))
                    instance.add_run_tags(run.run_id, {READ_TAG: run.run_id})
        return findings

    def take_in(self, instance: dg.DagsterInstance, run_id: str) -> set[str]:
        """Return the assets that the run made, and the checks that it evaluated."""
        done = set()
        for entry in instance.all_logs(run_id, of_type=EVIDENCE):
            done.add(name := _name_of(entry))
            if result := entry.asset_check_evaluation:
                self.checks[name] = list(check_faults(result))
            else:
                self.made_at[name] = entry.timestamp
        return done

    def _take_ended(self, instance: dg.DagsterInstance, run: dg.DagsterRun) -> None:
        done = self.take_in(instance, run.run_id)
        if not (run.is_failure or any(failure.owed for failure in self.failures.values())):
            return
        steps = {_name_of(entry): entry.step_key for entry in instance.all_logs(run.run_id, of_type=PLANS)}
        # A step that ended well owes nothing, even if it skipped one of the user's models.
        ended_well = {entry.step_key for entry in instance.all_logs(run.run_id, of_type=Kind.STEP_SUCCESS)}
        done |= {name for name, step in steps.items() if step in ended_well}
        for failure in self.failures.values():
            failure.owed -= done | ({run.job_name} if run.is_success else set())
        if run.is_failure:
            undone = steps.keys() - done if steps else {run.job_name}
            for step, cause in failure_causes(instance, run.run_id).items():
                owed = {name for name in undone if steps.get(name) == step}
                self.failures[step or run.job_name] = Failure(cause, owed or set(undone))

    def faults(self, graph: Graph, now: float) -> Iterator[Fault]:
        for check, faults in self.checks.items():
            if check in graph.checks:
                yield from faults
        for step, failure in self.failures.items():
            if failure.owed & {*graph.assets, *graph.checks, HOUSEKEEPING_JOB}:
                yield Fault(f"the last run ({step})", f"it failed: {failure.cause}")
        longest = STALE_AFTER.total_seconds()
        if stale := sorted(name for name in graph.assets if now - self.made_at.get(name, now) > longest):
            yield Fault(
                "stale assets", f"not materialized for {longest / 3600:.0f} hours: {first_few(stale)}"
            )

    def judged(self, graph: Graph) -> set[str]:
        """The subjects, less their part in brackets, on which there is evidence. No other can recover."""
        subjects = {check.rpartition(":")[2] for check in self.checks.keys() & graph.checks}
        subjects |= {"the settings", *(["the last run"] if self.failures else [])}
        return subjects | (
            {"the last run", "stale assets"} if "published/database" in self.made_at else set()
        )


def _name_of(entry: dg.EventLogEntry) -> str:
    event = entry.get_dagster_event()
    key: Any = getattr(event.event_specific_data, "asset_check_key", event.asset_key)
    return str(key.to_user_string())


def tell_faults(
    home: Home, instance: dg.DagsterInstance, graph: Graph, last_known_urls: Sequence[SecretStr] = ()
) -> str:
    mistakes = []
    try:
        urls = load_settings(home).alerts.urls
    except UsageError as error:
        urls, mistakes = load_alert_urls(home) or list(last_known_urls), [Fault("the settings", str(error))]
    # The sensor and a command may both get here.
    with FileLock(home.announced_faults.with_suffix(".lock")):
        findings = Findings.read(home, instance)
        return announce(home, urls, [*mistakes, *findings.faults(graph, time.time())], findings.judged(graph))


def failed_checks(
    home: Home, instance: dg.DagsterInstance, run_id: str, among: Collection[dg.AssetCheckKey]
) -> list[str]:
    """Those whose newest result, in this run or an earlier one, is a failure."""
    findings = Findings.read(home, instance)
    findings.take_in(instance, run_id)
    return sorted(key.name for key in among if findings.checks.get(key.to_user_string()))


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


def root_cause(error: Any) -> str:
    """Of a failure event's error, without Dagster's wrapping."""
    while error.cause and (error.cls_name or "").startswith("Dagster"):
        error = error.cause
    message: str = error.message.strip().rpartition("Errors parsed from dbt logs:")[2].strip()
    return message.split(": ", 1)[-1] if message.startswith("jobmarket.") else message


def failure_causes(instance: dg.DagsterInstance, run_id: str) -> dict[str | None, str]:
    """By step, the first one first. None stands for the run, where no step is to blame."""
    events = [entry.get_dagster_event() for entry in instance.all_logs(run_id, of_type=FAILURES)]
    errors = [(event, getattr(event.event_specific_data, "error", None)) for event in events]
    by_step = {
        event.step_key: root_cause(error) for event, error in errors if error and event.is_step_failure
    }
    # A run that could not start has its error in an engine event.
    return by_step or {None: next((root_cause(e) for _, e in errors if e), "it was stopped before its end")}
