"""How old an asset may get."""

from datetime import timedelta

import dagster as dg

# An alert waits for the failure, since a daily asset is 24 hours old just before each run.
STALE_AFTER = timedelta(hours=36)

DAILY = dg.FreshnessPolicy.time_window(warn_window=timedelta(hours=24), fail_window=STALE_AFTER)
