models:
  - name: stg_rippling__postings
    description: One row per distinct Rippling record.
    data_tests:
      - is_key: {arguments: {columns: [record_hash]}}
