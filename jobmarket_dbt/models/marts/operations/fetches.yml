models:
  - name: fetches
    description: One row each time a board was asked.
    data_tests:
      - is_key: {arguments: {columns: [source, board, observed_at]}}
    columns:
      - {name: source, data_type: varchar, description: "{{ doc('source') }}"}
      - {name: board, data_type: varchar, description: "{{ doc('board') }}"}
      - {name: observed_at, data_type: timestamp, description: When the answer came.}
      - name: outcome
        data_type: varchar
        description: "`ok`, `failed`, `partial` or `held`. Only `ok` can end a spell."
        data_tests:
          - accepted_values: {arguments: {values: [ok, failed, partial, held]}}
      - {name: posting_count, data_type: integer, description: The distinct ids in the answer.}
      - {name: unreadable_count, data_type: integer, description: Entries that had no readable id.}
      - {name: detail, data_type: varchar, description: Why it was not `ok`.}
      - {name: is_imported, data_type: boolean, description: It came from `jobmarket import` and not from a run.}
