models:
  - name: stg_arbeitnow__postings
    description: One row per distinct Arbeitnow record.
    data_tests:
      - is_key: {arguments: {columns: [record_hash]}}
