models:
  - name: posting_spells
    description: One row per unbroken time that a posting was in view, dated by its own board's fetches.
    data_tests:
      - is_key: {arguments: {columns: [posting_key, spell_number]}}
      - spells_are_in_order
    columns:
      - name: posting_key
        data_type: varchar
        description: "{{ doc('posting_key') }}"
        data_tests:
          - relationships: {arguments: {to: ref('postings'), field: posting_key}}
      - {name: spell_number, data_type: integer, description: "1 for the first spell, 2 after a return, and so on."}
      - {name: first_seen_at, data_type: timestamp, description: The first sighting.}
      - {name: last_seen_at, data_type: timestamp, description: "The last sighting, or the spell's end if that came first."}
      - {name: ended_at, data_type: timestamp, description: "The fetch that missed it, or the moment that it lapsed. Null while open."}
      - name: end_reason
        data_type: varchar
        description: "{{ doc('end_reason') }}"
        data_tests:
          - accepted_values: {arguments: {values: [closed, left_window, expired, board_lost]}}
      - {name: is_reopening, data_type: boolean, description: Whether the spell before it closed.}
