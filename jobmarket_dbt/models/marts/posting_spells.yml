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

unit_tests:
  - name: a_closure_on_the_main_feed_overrules_a_tag_feed
    model: posting_spells
    given:
      - input: ref('int_spell_endings')
        format: csv
        rows: |
          posting_key,board,first_seen_at,last_seen_at,in_view_from,in_view_to,end_reason,ended_at
          closed,all,2026-01-01,2026-01-02,2026-01-01,2026-01-03,closed,2026-01-03
          closed,data,2026-01-01,2026-01-09,2026-01-01,,,
          pushed_out,all,2026-01-01,2026-01-02,2026-01-01,2026-01-03,left_window,2026-01-03
          pushed_out,data,2026-01-02,2026-01-09,2026-01-02,,,
    expect:
      format: csv
      rows: |
        posting_key,spell_number,ended_at,end_reason
        closed,1,2026-01-03,closed
        pushed_out,1,,

  - name: a_return_is_a_reopening_only_after_a_closure
    model: posting_spells
    given:
      - input: ref('int_spell_endings')
        format: csv
        rows: |
          posting_key,board,first_seen_at,last_seen_at,in_view_from,in_view_to,end_reason,ended_at
          a,all,2026-01-01,2026-01-01,2026-01-01,2026-01-02,left_window,2026-01-02
          a,all,2026-01-03,2026-01-03,2026-01-03,2026-01-04,closed,2026-01-04
          a,all,2026-01-05,2026-01-05,2026-01-05,,,
    expect:
      rows:
        - {spell_number: 1, is_reopening: false}
        - {spell_number: 2, is_reopening: false}
        - {spell_number: 3, is_reopening: true}
