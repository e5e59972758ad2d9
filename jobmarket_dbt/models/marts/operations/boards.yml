models:
  - name: boards
    description: One row per board that was ever asked, with its health.
    data_tests:
      - is_key: {arguments: {columns: [source, board]}}
    columns:
      - {name: source, description: "{{ doc('source') }}"}
      - {name: board, description: "{{ doc('board') }}"}
      - {name: source_title, description: "The source's name, to credit it by."}
      - {name: feed_kind, description: "`complete`, `window`, `thread`, or `log` for records that are not postings."}
      - {name: max_age_days, description: The age past which being listed here proves nothing.}
      - {name: is_in_settings, description: Whether the settings still ask for it.}
      - {name: first_fetch_at, description: When it was first asked.}
      - {name: last_fetch_at, description: When it was last asked.}
      - {name: last_outcome, description: The last fetch's outcome.}
      - {name: last_detail, description: Why that was not `ok`.}
      - {name: posting_count, description: The ids in the last answer.}
      - {name: usual_count, description: The median count of the 7 trusted fetches before the last.}
      - {name: last_trusted_at, description: The last `ok` fetch.}
      - {name: last_arrival_at, description: When a posting last came into view.}
      - {name: also_answers_at, description: "The `source/board` of another service where the same company lists postings now."}
      - {name: unreadable_count, description: "Entries without an id, and open postings with no title or text."}
      - {name: open_postings, description: Open postings filed under this board.}
      - {name: is_polled, description: Whether its source's newest round asked for it.}
      - {name: is_lost, description: Whether it has gone over a week without a trusted fetch and is given up.}
