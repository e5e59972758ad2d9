models:
  - name: posting_spells
    description: One row per unbroken time that a posting was in view, dated by its own board's fetches.
    data_tests:
      - is_key: {arguments: {columns: [posting_key, spell_number]}}
      - spells_are_in_order
    columns:
      - {name: posting_key, description: "{{ doc('posting_key') }}"}
      - {name: spell_number, description: "1 for the first spell, 2 after a return, and so on."}
      - {name: first_seen_at, description: The first sighting.}
      - {name: last_seen_at, description: "The last sighting, or the spell's end if that came first."}
      - {name: ended_at, description: "The fetch that missed it, or the moment that it lapsed. Null while open."}
      - {name: end_reason, description: "{{ doc('end_reason') }}"}
      - {name: is_reopening, description: Whether the spell before it closed.}
