models:
  - name: pay_percentiles
    description: >
      One row per scope, seniority and country, over the last year's jobs and those still open. Each job counts
      once. Percentiles need 5 jobs.
    data_tests:
      - is_key: {arguments: {columns: [scope, seniority, country]}}
    columns:
      - {name: scope, description: "{{ doc('scope') }}"}
      - {name: seniority, description: "A level, `not stated` or `all`."}
      - {name: country, description: "A code, `not stated` or `all`."}
      - {name: jobs, description: Jobs that state comparable pay.}
      - {name: p25, description: "The lower quartile of `jobs.annual_pay`."}
      - {name: median, description: Its median.}
      - {name: p75, description: Its upper quartile.}
