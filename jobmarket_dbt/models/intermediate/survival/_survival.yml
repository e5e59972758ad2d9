models:
  - name: int_observed_periods
    description: One row per stretch in which a complete board had trusted fetches at most 7 days apart.
    data_tests:
      - is_key: {arguments: {columns: [source, board, observed_from]}}

  - name: int_times_at_risk
    description: One row per posting's first spell and observed period, as the ages at which it entered and left.
    data_tests:
      - is_key: {arguments: {columns: [posting_key, entry_days]}}

  - name: int_grouped_times
    description: The times at risk once for each dimension that time to close is given by.
    data_tests:
      # One dimension stands for all: they are the same rows.
      - is_key: {arguments: {columns: [posting_key, entry_days]}, config: {where: "dimension = 'all'"}}

  - name: int_forecasts
    description: >
      One row per posting that was open now, or a whole number of weeks ago, with its chance of another week from
      what was known then.
    data_tests:
      - is_key: {arguments: {columns: [weeks_ago, posting_key]}}
