telemetry:
  enabled: false
nux:
  enabled: false
# One may be fetching for minutes. The warehouse takes one writer, so more would only wait for its lock.
concurrency:
  runs:
    max_concurrent_runs: 2
retention:
  schedule:
    purge_after_days: 30
  sensor:
    purge_after_days: 7
compute_logs:
  module: dagster._core.storage.noop_compute_log_manager
  class: NoOpComputeLogManager
# Or each event of a run is printed. The web UI still has them all.
python_logs:
  python_log_level: WARNING
