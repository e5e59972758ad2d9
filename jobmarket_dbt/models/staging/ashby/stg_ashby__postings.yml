models:
  - name: stg_ashby__postings
    description: One row per distinct Ashby record.
    data_tests:
      - is_key: {arguments: {columns: [record_hash]}}
