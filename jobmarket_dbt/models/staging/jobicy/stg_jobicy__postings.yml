models:
  - name: stg_jobicy__postings
    description: One row per distinct Jobicy record.
    data_tests:
      - is_key: {arguments: {columns: [record_hash]}}
