"""The writer's side of a round: a run of shards on the workers, and an account of what was lost."""

from collections import Counter
from collections.abc import Mapping
from typing import Any

import dagster as dg

from jobmarket.archive.location import open_archive
from jobmarket.defs.sensors import QUIET
from jobmarket.home import Home
from jobmarket.ingest.rounds import Tally, record_lost
from jobmarket.ingest.shards import plan_shards
from jobmarket.observations import Outcome
from jobmarket.progress import progress
from jobmarket.runtime.cluster.job import BATCH_TAG, build_shards_job, shard_name
from jobmarket.runtime.cluster.orders import Orders
from jobmarket.runtime.faults import root_cause
from jobmarket.runtime.instance import SHARDS_JOB
from jobmarket.runtime.lock import writer_lock
from jobmarket.settings import load_settings
from jobmarket.sources import SourceSettings


def fetch_on_workers(
    home: Home, instance: dg.DagsterInstance, sources: Mapping[str, SourceSettings], batch: str
) -> dict[str, Tally]:
    orders = Orders(load_settings(home), batch)
    shards = {shard_name(i): shard for i, shard in enumerate(plan_shards(sources, orders.cluster.shards))}
    if not shards:
        return {}
    progress.info("Fetching: %d shards, on the workers", len(shards))
    # A run of the source assets alone does not hold the lock yet, and two rounds would double the rate.
    with writer_lock(home, f"Dagster run {batch[:8]}"), orders.placed(shards):
        _close_orphans(instance)
        result = dg.execute_job(
            dg.build_reconstructable_job(
                build_shards_job.__module__, build_shards_job.__name__, (len(shards),)
            ),
            instance,
            run_config={"execution": {"config": {"home": str(home.root), "batch": batch}}, **QUIET},
            tags={BATCH_TAG: batch},
        )

    tallies = {name: Tally() for name in sources}
    causes = dict.fromkeys(shards, "no worker finished it")
    for event in result.all_events:
        data: Any = event.event_specific_data
        if event.is_engine_event and "steps_interrupted" in data.metadata:
            raise dg.DagsterExecutionInterruptedError
        if event.is_step_failure and data.error:
            causes[str(event.step_key)] = root_cause(data.error)
        elif event.is_successful_output:
            del causes[str(event.step_key)]
            for name, counts in data.metadata["tallies"].data.items():
                outcomes = Counter({Outcome(key): count for key, count in counts["outcomes"].items()})
                tallies[name].add(Tally(**counts | {"outcomes": outcomes}))
    archive = open_archive(home)
    for lost, cause in causes.items():
        for name in shards[lost].sources:
            boards = shards[lost].boards_of(name)
            tallies[name].add(record_lost(archive, name, boards, batch, f"its shard was lost: {cause}"))
    return tallies


def _close_orphans(instance: dg.DagsterInstance) -> None:
    """A run of shards lives only under the lock, so any that still looks alive lost its writer."""
    unended = [dg.DagsterRunStatus.NOT_STARTED, dg.DagsterRunStatus.STARTED]
    for run in instance.get_runs(dg.RunsFilter(job_name=SHARDS_JOB, statuses=unended)):
        instance.report_run_failed(run, "Its writer ended before the run did.")
