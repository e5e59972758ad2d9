models:
  - name: stg_greenhouse__postings
    description: One row per distinct Greenhouse record.
    data_tests:
      - is_key: {arguments: {columns: [record_hash]}}
