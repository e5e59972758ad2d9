models:
  - name: posting_events
    description: >
      One row per thing that happened to a posting.
    columns:
      - {name: posting_key, data_type: varchar, description: "{{ doc('posting_key') }}"}
      - {name: happened_at, data_type: timestamp, description: When it was observed.}
      - name: event
        data_type: varchar
        description: "`first_seen`, `edited`, `pay_changed`, `reopened`, `seen_again`, or the reason that a spell ended."
        data_tests:
          - accepted_values: {arguments: {values: [first_seen, edited, pay_changed, reopened, seen_again, closed, left_window, expired, board_lost]}}
      - {name: detail, data_type: varchar, description: What changed.}
