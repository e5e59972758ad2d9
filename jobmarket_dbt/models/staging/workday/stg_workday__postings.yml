models:
  - name: stg_workday__postings
    description: One row per distinct Workday record.
    data_tests:
      - is_key: {arguments: {columns: [record_hash]}}
