snapshots:
  - name: postings_snapshot
    description: >
      SCD2 history: one row per version of a posting, valid while it was in view with that content.
      It records what was seen. Whether a posting closed is for `posting_spells` to say.
    relation: ref('int_postings_in_view')
    config:
      unique_key: posting_key
      strategy: check
      # A hash of every other column.
      check_cols: [content_id]
      hard_deletes: invalidate
      post_hook: ["{{ backfill_snapshot() }}", "{{ log_measures() }}"]
    data_tests:
      - one_version_at_a_time:
          name: one_current_version_and_no_overlaps
