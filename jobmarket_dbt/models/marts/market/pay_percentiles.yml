models:
  - name: pay_percentiles
    description: >
      One row per scope, seniority and country, over the last year's jobs and those still open. Each job counts
      once. Percentiles need 5 jobs.
    data_tests:
      - is_key: {arguments: {columns: [scope, seniority, country]}}
    columns:
      - {name: scope, data_type: varchar, description: "{{ doc('scope') }}"}
      - {name: seniority, data_type: varchar, description: "A level, `not stated` or `all`."}
      - {name: country, data_type: varchar, description: "A code, `not stated` or `all`."}
      - {name: jobs, data_type: bigint, description: Jobs that state comparable pay.}
      - {name: p25, data_type: double, description: "The lower quartile of `jobs.annual_pay`."}
      - {name: median, data_type: double, description: Its median.}
      - {name: p75, data_type: double, description: Its upper quartile.}
