# Dagster shows these beside each check.
macros:
  - name: test_is_key
    description: The key's columns are never null, and no two rows share them.
  - name: test_has_every_posting_seen
    description: Every posting that was ever listed has a row.
  - name: test_one_version_at_a_time
    description: A posting's versions do not overlap, and only its last one is current.
  - name: test_share_is_at_least
    description: Extraction finds this fact in its usual share of postings.
  - name: test_spells_are_in_order
    description: Each spell begins before it ends, and ends before the next.
