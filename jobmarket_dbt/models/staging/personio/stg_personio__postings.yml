models:
  - name: stg_personio__postings
    description: One row per distinct Personio record.
    data_tests:
      - is_key: {arguments: {columns: [record_hash]}}
