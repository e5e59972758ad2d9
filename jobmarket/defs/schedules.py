"""What runs by the clock."""

import dagster as dg

from jobmarket.defs.jobs import daily_job, housekeeping_job


def build_schedules(timezone: str) -> list[dg.ScheduleDefinition]:
    running = dg.DefaultScheduleStatus.RUNNING
    return [
        dg.ScheduleDefinition(
            name="every_morning",
            job=daily_job,
            cron_schedule="0 6 * * *",
            execution_timezone=timezone,
            default_status=running,
        ),
        dg.ScheduleDefinition(
            name="every_noon",
            job=housekeeping_job,
            cron_schedule="0 12 * * *",
            execution_timezone=timezone,
            default_status=running,
        ),
    ]
