models:
  - name: posting_events
    description: >
      One row per thing that happened to a posting.
    columns:
      - {name: posting_key, description: "{{ doc('posting_key') }}"}
      - {name: happened_at, description: When it was observed.}
      - {name: event, description: "`first_seen`, `edited`, `pay_changed`, `reopened`, `seen_again`, or the reason that a spell ended."}
      - {name: detail, description: What changed.}
