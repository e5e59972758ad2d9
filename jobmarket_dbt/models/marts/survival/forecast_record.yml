models:
  - name: forecast_record
    description: >
      One row per fifth of the chances of another week, as they would have been given in each of the last 8 weeks,
      with what then happened.
    data_tests:
      - is_key: {arguments: {columns: [fifth]}}
    columns:
      - {name: fifth, data_type: integer, description: From 1 for the lowest chances to 5 for the highest.}
      - {name: forecasts, data_type: bigint, description: "Forecasts in it, one per posting and week."}
      - {name: weeks, data_type: integer, description: The weeks that they are from.}
      - {name: chance_given, data_type: double, description: Their mean chance.}
      - {name: share_stayed, data_type: double, description: The share that did stay open.}
      - {name: brier_score, data_type: double, description: Their mean squared error. Lower is better.}
      - {name: constant_brier_score, data_type: double, description: The same for one chance given to all postings.}
      - {name: jobs, data_type: double, description: "`forecasts`, with each job weighing as one, as it does in the means."}
