models:
  - name: times_at_risk
    description: >
      The input of time to close, for your own survival analysis: one row per posting's first spell on a complete
      board, and one more after each gap in watching.
    columns:
      - {name: posting_key, description: "{{ doc('posting_key') }}"}
      - {name: entry_days, description: Its age when it joined the risk set.}
      - {name: exit_days, description: Its age when it closed or was last seen.}
      - {name: has_closed, description: False if it is censored.}
