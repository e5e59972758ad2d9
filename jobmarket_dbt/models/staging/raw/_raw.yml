models:
  - name: stg_raw__settings
    description: One row, with the watch and the user's own vocabulary.
    data_tests:
      - is_key: {arguments: {columns: [currency]}}

  - name: stg_raw__exchange_rates
    description: One row per day and currency, in units per euro.
    data_tests:
      - is_key: {arguments: {columns: [rate_date, currency]}}

  - name: stg_raw__profile
    description: One row with the user's skills, years and level, or none.
    data_tests:
      - is_key: {arguments: {columns: [skills]}}

  - name: stg_raw__application_steps
    description: One row per step of an application, numbered in the order in which they happened.
    data_tests:
      - is_key: {arguments: {columns: [position]}}
