models:
  - name: stg_hackernews__postings
    description: One row per distinct job story or top-level comment of a hiring thread.
    data_tests:
      - is_key: {arguments: {columns: [record_hash]}}
