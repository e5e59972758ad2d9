models:
  - name: stg_workable__postings
    description: One row per distinct Workable record.
    data_tests:
      - is_key: {arguments: {columns: [record_hash]}}
