"""Dagster's own state, kept in the home so that the web UI shows the command line's runs."""

import dagster as dg

from jobmarket.files import write_whole
from jobmarket.home import Home

DAGSTER_YAML = """\
telemetry:
  enabled: false
nux:
  enabled: false
# The warehouse takes one writer, so more runs would only wait for its lock.
concurrency:
  runs:
    max_concurrent_runs: 1
retention:
  schedule:
    purge_after_days: 30
  sensor:
    purge_after_days: 7
compute_logs:
  module: dagster._core.storage.noop_compute_log_manager
  class: NoOpComputeLogManager
"""


def open_instance(home: Home) -> dg.DagsterInstance:
    settings_file = home.dagster / "dagster.yaml"
    if not settings_file.exists():
        write_whole(settings_file, DAGSTER_YAML.encode())
    return dg.DagsterInstance.from_config(str(home.dagster))
