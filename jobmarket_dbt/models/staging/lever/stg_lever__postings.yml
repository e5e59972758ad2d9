models:
  - name: stg_lever__postings
    description: One row per distinct Lever record.
    data_tests:
      - is_key: {arguments: {columns: [record_hash]}}
