name: jobmarket
profile: jobmarket
require-dbt-version: ">=1.11.0"

flags:
  send_anonymous_usage_stats: false
  warn_error_options: {silence: [UnusedResourceConfigPath]}

vars:
  # Each has a source in staging/_sources.yml, and a model stg_<name>__postings unless it has no postings.
  posting_sources: [
    arbeitnow, ashby, greenhouse, hackernews, himalayas, jobicy, lever, pages, personio,
    remoteok, remotive, rippling, rss, sheets, teamtailor, topcv, workable, workday
  ]
  other_sources: [github]
  # Time to close. docs/statistics.md gives the reasons.
  longest_gap_days: 7
  fewest_closures: 10
  fewest_closures_for_a_chance: 30
  risk_set_to_start: 10
  risk_set_to_go_on: 5
  latest_curve_start_days: 7
  latest_curve_start_days_for_shares: 3
  age_bands: [[0, 7], [7, 14], [14, 30], [30, 45], [45, 60], [60, 90], [90, 180], [180, 100000]]
  forecast_learns_from_days: 91
  forecast_prior_closures: 10
  forecast_weeks_checked: 8
  fewest_paid_jobs: 5

models:
  jobmarket:
    +post-hook: "{{ log_measures() }}"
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
      +contract: {enforced: true}
    # The home's `models/` folder is copied here.
    own:
      +materialized: table
      +group: own
      +tags: [own]

snapshots:
  jobmarket:
    +schema: snapshots
    +group: history
