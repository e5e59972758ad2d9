models:
  - name: stg_himalayas__postings
    description: One row per distinct Himalayas record.
    data_tests:
      - is_key: {arguments: {columns: [record_hash]}}
