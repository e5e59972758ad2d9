models:
  - name: stg_raw__settings
    description: One row, with the watch and the user's own vocabulary.
    data_tests:
      - is_key: {arguments: {columns: [currency]}}

  - name: stg_raw__exchange_rates
    description: One row per day and currency, in units per euro.
    data_tests:
      - is_key: {arguments: {columns: [rate_date, currency]}}
