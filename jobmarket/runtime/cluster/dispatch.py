"""The writer's side of a round: a run of shards on the workers, and an account of what was lost."""

import time
from collections.abc import Callable, Mapping
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import suppress
from typing import Any

import dagster as dg
from celery import Celery, signals  # type: ignore[import-untyped]
from celery.exceptions import OperationalError  # type: ignore[import-untyped]
from redis import RedisError

from jobmarket.archive.location import open_archive
from jobmarket.errors import JobmarketError
from jobmarket.home import Home
from jobmarket.ingest.rounds import Tally, record_lost
from jobmarket.ingest.shards import plan_shards
from jobmarket.progress import progress
from jobmarket.runtime.cluster.orders import Orders
from jobmarket.runtime.cluster.worker import BATCH_TAG, TALLIES, export_broker, shards_job
from jobmarket.runtime.faults import root_cause
from jobmarket.runtime.instance import SHARDS_JOB
from jobmarket.runtime.lock import writer_lock
from jobmarket.settings import load_settings
from jobmarket.sources import SourceSettings

BROKER_ERRORS = (RedisError, OperationalError)


def fetch_on_workers(
    home: Home, instance: dg.DagsterInstance, sources: Mapping[str, SourceSettings], batch: str
) -> dict[str, Tally]:
    orders = Orders(load_settings(home), batch)
    shards = {f"shard_{n}": shard for n, shard in enumerate(plan_shards(sources, orders.cluster.shards), 1)}
    if not shards:
        return {}
    progress.info("Fetching: %d shards, on the workers", len(shards))
    export_broker(orders.cluster)
    job = dg.build_reconstructable_job(shards_job.__module__, shards_job.__name__, (list(shards),))
    quiet = {"loggers": {"console": {"config": {"log_level": "CRITICAL"}}}}
    # Two rounds at once would double the rate. Under the lock, whatever still runs has lost its writer.
    with writer_lock(home, f"Dagster run {batch[:8]}"), Celery(set_as_current=False) as app:
        try:
            orders.place(shards)
            app.control.revoke(_being_fetched(app), terminate=True, signal="KILL")
        except BROKER_ERRORS as error:
            raise JobmarketError(f"cluster.broker cannot be used: {error}") from None
        unended = [dg.DagsterRunStatus.NOT_STARTED, dg.DagsterRunStatus.STARTED]
        for run in instance.get_runs(dg.RunsFilter(job_name=SHARDS_JOB, statuses=unended)):
            instance.report_run_failed(run, "Its writer ended before the run did.")
        result = _patiently(
            lambda: dg.execute_job(job, instance, run_config=quiet, tags={BATCH_TAG: batch}), app, orders
        )

    tallies = {name: Tally() for name in sources}
    causes = dict.fromkeys(shards, "no `jobmarket worker` finished it")
    for event in result.all_events:
        data: Any = event.event_specific_data
        if event.is_step_failure and data.error:
            causes[str(event.step_key)] = root_cause(data.error)
        elif event.is_successful_output:
            del causes[str(event.step_key)]
            for name, tally in TALLIES.validate_python(data.metadata["tallies"].data).items():
                tallies[name].add(tally)
    archive = open_archive(home)
    for lost, cause in causes.items():
        for name in shards[lost].sources:
            boards = shards[lost].boards_of(name)
            tallies[name].add(record_lost(archive, name, boards, batch, f"its shard was lost: {cause}"))
    return tallies


def _being_fetched(app: Celery) -> list[str]:
    """The tasks of the workers that answer within a second."""
    return [task["id"] for tasks in (app.control.inspect().active() or {}).values() for task in tasks]


def _patiently(
    run: Callable[[], dg.JobExecutionResult], app: Celery, orders: Orders
) -> dg.JobExecutionResult:
    """The executor waits for ever for each task's result, and only a living worker would write one."""
    sent: list[str] = []
    patience = orders.cluster.patience_seconds

    def note(headers: dict[str, str], **_: object) -> None:
        sent.append(headers["id"])

    signals.after_task_publish.connect(note)
    with ThreadPoolExecutor(1) as thread:
        running, heard = thread.submit(run), time.monotonic()
        try:
            while wait([running], 0.2).not_done and time.monotonic() - heard < patience:
                with suppress(*BROKER_ERRORS):
                    orders.renew()
                    if not sent or _being_fetched(app):
                        heard = time.monotonic()
        finally:
            with suppress(*BROKER_ERRORS):
                orders.place({})
                app.control.revoke(sent, terminate=True, signal="KILL")
            while not running.done():
                with suppress(*BROKER_ERRORS):
                    # A result that is already there stays.
                    for task in sent:
                        app.backend.mark_as_revoked(task)
                wait([running], 1)
            signals.after_task_publish.disconnect(note)
    return running.result()
