"""What runs on news: a poll of each source that moves fast, retries, the build that follows, and alerts."""

import asyncio
from collections.abc import Sequence

import dagster as dg
from pydantic import SecretStr

from jobmarket.archive import ArchiveMemory
from jobmarket.defs.assets.archive import archive_key
from jobmarket.defs.assets.raw import WATCHED_WAITING, raw_key
from jobmarket.defs.jobs import build_job, build_poll_job, build_retry_job, poll_job_name
from jobmarket.defs.resources import HomeResource
from jobmarket.errors import JobmarketError
from jobmarket.ingest.retries import due_retries
from jobmarket.runtime.faults import Graph, tell_faults
from jobmarket.runtime.killed_runs import end_killed_runs
from jobmarket.sources import SOURCES, source_has_news

NEWS_SECONDS = 300
QUICK_SECONDS = 30
RUNNING = dg.DefaultSensorStatus.RUNNING
UNDER_WAY = [dg.DagsterRunStatus.QUEUED, dg.DagsterRunStatus.STARTING, dg.DagsterRunStatus.STARTED]


def _is_under_way(context: dg.SensorEvaluationContext, job_name: str) -> bool:
    return context.instance.get_runs_count(dg.RunsFilter(statuses=UNDER_WAY, job_name=job_name)) > 0


def build_source_sensor(name: str) -> dg.SensorDefinition:
    source = SOURCES[name]

    @dg.sensor(
        name=f"{name}_news",
        description=f"Starts a poll when {source.title} has something new or is due.",
        job=build_poll_job(name),
        minimum_interval_seconds=NEWS_SECONDS,
        default_status=RUNNING,
    )
    def news(context: dg.SensorEvaluationContext, home: HomeResource) -> dg.RunRequest | dg.SkipReason:
        if _is_under_way(context, poll_job_name(name)):
            return dg.SkipReason("The last poll has not ended yet.")
        try:
            if (settings := home.settings().enabled_sources.get(name)) is None:
                return dg.SkipReason(f"{source.title} is no longer in the settings.")
            memory = ArchiveMemory(home.archive(), name)
            has_news = asyncio.run(source_has_news(source, settings, memory, home.transport()))
        except JobmarketError as error:
            return dg.SkipReason(f"{source.title} could not be asked: {error}")
        return dg.RunRequest() if has_news else dg.SkipReason(f"Nothing is new or due on {source.title}.")

    return news


def build_retry_sensor(names: Sequence[str]) -> dg.SensorDefinition:
    @dg.sensor(job=build_retry_job(names), minimum_interval_seconds=NEWS_SECONDS, default_status=RUNNING)
    def failed_boards(
        context: dg.SensorEvaluationContext, home: HomeResource
    ) -> dg.RunRequest | dg.SkipReason:
        """Asks again, a few times a day, the boards whose last fetch failed for a passing reason."""
        if context.instance.get_runs_count(dg.RunsFilter(statuses=UNDER_WAY)):
            return dg.SkipReason("A run has not ended yet.")
        try:
            due = due_retries(home.archive(), home.settings().enabled_sources)
        except JobmarketError as error:
            return dg.SkipReason(f"The failed boards could not be listed: {error}")
        keys = [key for name in names if name in due for key in (archive_key(name), raw_key(name))]
        return dg.RunRequest(asset_selection=keys) if keys else dg.SkipReason("No failed board is due.")

    return failed_boards


def build_watch_sensor(names: Sequence[str]) -> dg.SensorDefinition:
    @dg.sensor(job=build_job, minimum_interval_seconds=QUICK_SECONDS, default_status=RUNNING)
    def watched_postings(context: dg.SensorEvaluationContext) -> dg.RunRequest | dg.SkipReason:
        """Starts a build when a poll or a retry has brought a watched posting."""
        if _is_under_way(context, build_job.name):
            return dg.SkipReason("The last build has not ended yet.")
        # A build loads every source again, and its loads say nothing of what is waiting.
        for name in names:
            load = context.instance.get_latest_materialization_event(raw_key(name))
            if load and load.asset_materialization:
                waiting = load.asset_materialization.metadata.get(WATCHED_WAITING)
                if waiting and waiting.value:
                    return dg.RunRequest(run_key=load.run_id)
        return dg.SkipReason("No poll has brought a watched posting.")

    return watched_postings


def build_alert_sensor(graph: Graph, urls_at_start: Sequence[SecretStr]) -> dg.SensorDefinition:
    @dg.sensor(minimum_interval_seconds=QUICK_SECONDS, default_status=RUNNING)
    def alerts(context: dg.SensorEvaluationContext, home: HomeResource) -> dg.SkipReason:
        """Tells of failed checks, failed runs and stale assets: once when they start, once when they end."""
        end_killed_runs(home.paths, context.instance)
        return dg.SkipReason(tell_faults(home.paths, context.instance, graph, urls_at_start))

    return alerts
