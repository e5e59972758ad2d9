models:
  - name: times_at_risk
    description: >
      The input of time to close, for your own survival analysis: one row per posting's first spell on a complete
      board, and one more after each gap in watching.
    data_tests:
      - is_key: {arguments: {columns: [posting_key, entry_days]}}
    columns:
      - {name: posting_key, data_type: varchar, description: "{{ doc('posting_key') }}"}
      - {name: entry_days, data_type: double, description: Its age when it joined the risk set.}
      - {name: exit_days, data_type: double, description: Its age when it closed or was last seen.}
      - {name: has_closed, data_type: boolean, description: False if it is censored.}
      - {name: weight, data_type: double, description: Its share of its job. A job posted for four cities gives each a quarter.}
      - {name: company_key, data_type: varchar, description: "The company, or else the board. Postings of one company are not independent."}
