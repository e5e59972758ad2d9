models:
  - name: stg_teamtailor__postings
    description: One row per distinct Teamtailor record.
    data_tests:
      - is_key: {arguments: {columns: [record_hash]}}
