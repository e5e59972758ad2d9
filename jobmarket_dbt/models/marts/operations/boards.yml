models:
  - name: boards
    description: One row per board that was ever named, found or imported, with its health.
    data_tests:
      - is_key: {arguments: {columns: [source, board]}}
      - share_is_at_least:
          name: postings_readable
          description: At most 5% of a board's open postings, or one, have neither a title nor a text.
          arguments:
            condition: unreadable_count <= greatest(1, 0.05 * posting_count)
            among: origin != 'catalog'
            share: 1
            fewest_rows: 1
          config: {severity: warn}
    columns:
      - {name: source, data_type: varchar, description: "{{ doc('source') }}"}
      - {name: board, data_type: varchar, description: "{{ doc('board') }}"}
      - {name: source_title, data_type: varchar, description: "The source's name, to credit it by."}
      - name: feed_kind
        data_type: varchar
        description: "`complete`, `window`, `thread`, or `log` for records that are not postings."
        data_tests:
          - accepted_values: {arguments: {values: [complete, window, thread, log]}}
      - {name: max_age_days, data_type: integer, description: The age past which being listed here proves nothing.}
      - {name: origin, data_type: varchar, description: "`settings` if you named it, `catalog` if scouting found it, or `import`."}
      - {name: is_in_settings, data_type: boolean, description: "Whether the settings still ask for it, by name or as a catalog board that is followed."}
      - {name: first_fetch_at, data_type: timestamp, description: When it was first asked.}
      - {name: last_fetch_at, data_type: timestamp, description: When it was last asked.}
      - {name: last_outcome, data_type: varchar, description: The last fetch's outcome.}
      - {name: last_detail, data_type: varchar, description: Why that was not `ok`.}
      - {name: posting_count, data_type: integer, description: The ids in the last answer.}
      - {name: usual_count, data_type: double, description: The median count of the 7 trusted fetches before the last.}
      - {name: last_trusted_at, data_type: timestamp, description: The last `ok` fetch.}
      - {name: last_arrival_at, data_type: timestamp, description: When a posting last came into view.}
      - {name: also_answers_at, data_type: varchar, description: "The `source/board` of another service where the same company lists postings now."}
      - {name: unreadable_count, data_type: bigint, description: "Entries without an id, and open postings with no title or text."}
      - {name: open_postings, data_type: bigint, description: Open postings filed under this board.}
      - {name: is_polled, data_type: boolean, description: Whether its source's newest round asked for it.}
      - {name: is_lost, data_type: boolean, description: Whether it has gone over a week without a trusted fetch and is given up.}
