name: jobmarket
profile: jobmarket
require-dbt-version: ">=1.11.0"

flags:
  send_anonymous_usage_stats: false

vars:
  # A board is given up once it has been silent this long.
  board_lost_days: 7

models:
  jobmarket:
    staging:
      +schema: staging
      +materialized: view
      +group: staging
    intermediate:
      +schema: intermediate
      +materialized: table
      +group: history
    reading:
      +schema: intermediate
      +materialized: table
      +group: reading
    marts:
      +materialized: table
      +group: marts

snapshots:
  jobmarket:
    +schema: snapshots
    +group: history
