name: jobmarket
profile: jobmarket
require-dbt-version: ">=1.11.0"

flags:
  send_anonymous_usage_stats: false

vars:
  # A board is given up once it has been silent this long.
  board_lost_days: 7
  # Time to close. docs/statistics.md gives the reasons.
  longest_gap_days: 7
  fewest_closures: 10
  fewest_closures_for_a_chance: 30
  risk_set_to_start: 10
  risk_set_to_go_on: 5
  latest_curve_start_days: 7
  fewest_paid_jobs: 5

models:
  jobmarket:
    staging:
      +schema: staging
      +materialized: view
      +group: staging
    intermediate:
      +schema: intermediate
      +materialized: table
      history:
        +group: history
      enrichment:
        +group: enrichment
      survival:
        +group: survival
    marts:
      +materialized: table
      +group: marts

snapshots:
  jobmarket:
    +schema: snapshots
    +group: history
