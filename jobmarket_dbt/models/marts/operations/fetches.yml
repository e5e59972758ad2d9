models:
  - name: fetches
    description: One row each time a board was asked.
    data_tests:
      - is_key: {arguments: {columns: [source, board, observed_at]}}
    columns:
      - {name: source, description: "{{ doc('source') }}"}
      - {name: board, description: "{{ doc('board') }}"}
      - {name: observed_at, description: When the answer came.}
      - {name: outcome, description: "`ok`, `failed`, `partial` or `held`. Only `ok` can end a spell."}
      - {name: posting_count, description: The distinct ids in the answer.}
      - {name: unreadable_count, description: Entries that had no readable id.}
      - {name: detail, description: Why it was not `ok`.}
      - {name: is_imported, description: It came from `jobmarket import` and not from a run.}
