"""When things run: the daily schedule, a sensor for each source that moves faster, and alerts."""

import asyncio
from collections.abc import Collection
from datetime import UTC, datetime

import dagster as dg

from jobmarket.archive import ArchiveMemory
from jobmarket.defs.assets.archive import source_key
from jobmarket.defs.resources import HomeResource
from jobmarket.outputs.alerts import announce
from jobmarket.runtime.faults import current_faults
from jobmarket.runtime.killed_runs import end_killed_runs
from jobmarket.sources import SOURCES, FetchError, source_has_news

SENSOR_SECONDS = 300
ALERT_SECONDS = 30

# The web UI has the whole log; the console would get a line for every event.
QUIET = {"loggers": {"console": {"config": {"log_level": "CRITICAL"}}}}

daily_job = dg.define_asset_job(
    "daily", config=QUIET, description="Fetch every source, then build and publish."
)
build_job = dg.define_asset_job(
    "build",
    dg.AssetSelection.groups("raw").downstream(),
    description="Build and publish what is in the archive, without fetching.",
)


def build_daily_schedule(timezone: str) -> dg.ScheduleDefinition:
    return dg.ScheduleDefinition(
        name="every_morning",
        job=daily_job,
        cron_schedule="0 6 * * *",
        execution_timezone=timezone,
        default_status=dg.DefaultScheduleStatus.RUNNING,
    )


def build_source_sensor(name: str) -> dg.SensorDefinition:
    source = SOURCES[name]

    @dg.sensor(
        name=f"{name}_news",
        description=f"Starts a run when {source.title} has something new or is due to be polled.",
        job=dg.define_asset_job(
            f"poll_{name}", dg.AssetSelection.assets(source_key(name)).downstream(), config=QUIET
        ),
        minimum_interval_seconds=SENSOR_SECONDS,
        default_status=dg.DefaultSensorStatus.RUNNING,
    )
    def news(context: dg.SensorEvaluationContext, home: HomeResource) -> dg.RunRequest | dg.SkipReason:
        settings = home.settings().enabled_sources.get(name)
        if settings is None:
            return dg.SkipReason(f"{source.title} is no longer in the settings.")
        under_way = dg.RunsFilter(
            statuses=[dg.DagsterRunStatus.QUEUED, dg.DagsterRunStatus.STARTING, dg.DagsterRunStatus.STARTED],
            job_name=f"poll_{name}",
        )
        if context.instance.get_runs_count(under_way):
            return dg.SkipReason("The last poll has not ended yet.")
        try:
            memory = ArchiveMemory(home.archive(), name)
            has_news = asyncio.run(source_has_news(source, settings, memory, home.transport()))
        except FetchError as error:
            return dg.SkipReason(f"{source.title} did not answer: {error}")
        return dg.RunRequest() if has_news else dg.SkipReason(f"Nothing is new or due on {source.title}.")

    return news


def build_alert_sensor(
    asset_keys: Collection[dg.AssetKey], check_keys: Collection[dg.AssetCheckKey]
) -> dg.SensorDefinition:
    @dg.sensor(minimum_interval_seconds=ALERT_SECONDS, default_status=dg.DefaultSensorStatus.RUNNING)
    def alerts(context: dg.SensorEvaluationContext, home: HomeResource) -> dg.SkipReason:
        """Tells of failed checks, failed runs and stale assets: once when they start, once when they end."""
        end_killed_runs(home.paths, context.instance)
        faults = current_faults(context.instance, asset_keys, check_keys, datetime.now(UTC))
        return dg.SkipReason(announce(home.paths, home.settings().alerts.urls, faults))

    return alerts
