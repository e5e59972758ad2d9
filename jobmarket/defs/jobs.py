"""What can be run: the whole graph, a build, one source's poll, a retry, and housekeeping."""

from collections.abc import Sequence

import dagster as dg

from jobmarket.defs.assets.archive import FetchConfig, archive_key
from jobmarket.defs.assets.raw import LoadConfig, raw_key
from jobmarket.defs.resources import HomeResource
from jobmarket.runtime.housekeeping import tidy
from jobmarket.runtime.instance import HOUSEKEEPING_JOB
from jobmarket.runtime.killed_runs import living
from jobmarket.runtime.lock import writer_lock

daily_job = dg.define_asset_job("daily", description="Fetch every source, then build and publish.")
build_job = dg.define_asset_job(
    "build",
    dg.AssetSelection.groups("raw").downstream(),
    description="Build and publish what is in the archive, without fetching.",
)


def poll_job_name(source: str) -> str:
    return f"poll_{source}"


def build_poll_job(source: str):  # type: ignore[no-untyped-def]  # Dagster does not export the type.
    return dg.define_asset_job(
        poll_job_name(source),
        [archive_key(source), raw_key(source)],
        config=dg.RunConfig({"load": LoadConfig(look_for_watched=True)}),
        description="Fetch and load this source. A build follows if it brought a watched posting.",
    )


def build_retry_job(sources: Sequence[str]):  # type: ignore[no-untyped-def]
    return dg.define_asset_job(
        "retry",
        [*map(archive_key, sources), *map(raw_key, sources)],
        config=dg.RunConfig(
            {"fetch": FetchConfig(only_failed=True), "load": LoadConfig(look_for_watched=True)}
        ),
        description="Fetch and load the boards that failed. A build follows if they bring a watched posting.",
    )


@dg.op
def tidy_home(context: dg.OpExecutionContext, home: HomeResource) -> None:
    with living(home.paths, context.run.run_id), writer_lock(home.paths, "housekeeping"):
        tidy(home.paths, home.archive(), context.instance)


@dg.job(name=HOUSEKEEPING_JOB)
def housekeeping_job() -> None:
    """Merge the archive's small files, and delete old runs and what killed ones left."""
    tidy_home()
