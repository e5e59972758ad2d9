"""A stock dagster-celery worker, and the job that it loads: an op for each shard, and nothing of dbt."""

import os
import signal

import dagster as dg
from celery.signals import worker_ready  # type: ignore[import-untyped]
from dagster_celery import celery_executor
from dagster_celery.app import app
from pydantic import TypeAdapter

from jobmarket.archive.location import open_archive
from jobmarket.home import HOME_VARIABLE, Home
from jobmarket.ingest.rounds import Tally, fetch_round
from jobmarket.runtime.cluster.orders import Orders
from jobmarket.runtime.instance import SHARDS_JOB, export_storage
from jobmarket.settings import load_settings
from jobmarket.settings.cluster import Cluster

BATCH_TAG = "jobmarket/batch"
TALLIES = TypeAdapter(dict[str, Tally])
# Celery's own variables. The address holds a password, so Dagster's config only names them.
ADDRESSES = {"broker": "CELERY_BROKER_URL", "backend": "CELERY_RESULT_BACKEND"}
SHARD_SECONDS = 6 * 3600
STOP_SIGNALS = (signal.SIGINT, signal.SIGTERM)


def export_broker(cluster: Cluster) -> None:
    os.environ.update(dict.fromkeys(ADDRESSES.values(), cluster.broker.get_secret_value()))


@dg.op(config_schema=str, out=dg.Out(dg.Nothing))
def fetch_shard(context: dg.OpExecutionContext) -> None:
    """Fetches into the archive. The home is the worker's own."""
    # Dagster turns them into an exception, which asyncio can swallow.
    for number in STOP_SIGNALS:
        signal.signal(number, signal.SIG_DFL)
    home, batch = Home.locate(), context.run.tags[BATCH_TAG]
    shard = Orders(load_settings(home), batch).take(context.op_config)
    tallies = fetch_round(open_archive(home), shard.sources, batch, only=shard.boards)
    context.add_output_metadata({"tallies": TALLIES.dump_python(tallies, mode="json")})


def shards_job(names: list[str]) -> dg.JobDefinition:
    executor = celery_executor.configured({key: {"env": name} for key, name in ADDRESSES.items()})

    # Shards hand nothing on, so no folder has to be shared.
    @dg.job(name=SHARDS_JOB, executor_def=executor)
    def shards() -> None:
        for name in names:
            fetch_shard.configured(name, name=name)()

    return shards


def _stop_coldly(**_: object) -> None:
    """A warm shutdown would fetch on without answering the writer, which would give the shard up."""
    for number in STOP_SIGNALS:
        signal.signal(number, signal.getsignal(signal.SIGQUIT))


def serve(home: Home, cluster: Cluster, processes: int) -> None:
    os.environ[HOME_VARIABLE] = str(home.root)
    export_storage(cluster)
    export_broker(cluster)
    app.conf.update(
        # A shard whose process dies goes back to the queue, and the next to get it reports the loss.
        task_acks_late=True,
        task_reject_on_worker_lost=True,
        worker_cancel_long_running_tasks_on_connection_loss=True,
        worker_disable_prefetch=True,
        task_time_limit=SHARD_SECONDS,
        # Redis delivers a shard again after this long, even one that is still being fetched.
        broker_transport_options={"visibility_timeout": 2 * SHARD_SECONDS},
    )
    worker_ready.connect(_stop_coldly)
    name = f"--hostname=jobmarket-{os.getpid()}@%h"
    app.worker_main(["--quiet", "worker", name, f"--concurrency={processes}", "--without-gossip"])
