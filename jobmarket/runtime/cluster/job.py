"""The job that workers load: one op for each shard, and nothing of dbt or the warehouse."""

from pathlib import Path

import dagster as dg

from jobmarket.archive.location import open_archive
from jobmarket.home import Home
from jobmarket.ingest.rounds import fetch_round
from jobmarket.runtime.cluster.executor import WatchfulExecutor
from jobmarket.runtime.cluster.orders import Orders
from jobmarket.runtime.instance import SHARDS_JOB
from jobmarket.settings import load_settings

BATCH_TAG = "jobmarket/batch"


def shard_name(index: int) -> str:
    return f"shard_{index + 1}"


@dg.op(out=dg.Out(dg.Nothing))
def fetch_shard(context: dg.OpExecutionContext) -> None:
    """Fetches into the archive. The home is the worker's own."""
    home, batch = Home.locate(), context.run.tags[BATCH_TAG]
    with Orders(load_settings(home), batch).taken(context.op.name) as shard:
        tallies = fetch_round(open_archive(home), shard.sources, batch, only=shard.boards)
    counts = {name: vars(tally) for name, tally in tallies.items()}
    context.add_output_metadata({"tallies": dg.MetadataValue.json(counts)})


@dg.executor(
    name="celery",
    config_schema={"home": str, "batch": str},
    requirements=dg.multiple_process_executor_requirements(),
)
def celery(context: dg.InitExecutorContext) -> dg.Executor:
    home = Home(Path(str(context.executor_config["home"])))
    return WatchfulExecutor(Orders(load_settings(home), str(context.executor_config["batch"])))


def build_shards_job(count: int) -> dg.JobDefinition:
    # Shards hand nothing on, so no folder has to be shared.
    @dg.job(name=SHARDS_JOB, executor_def=celery)
    def shards() -> None:
        for index in range(count):
            fetch_shard.alias(shard_name(index))()

    return shards
