models:
  - name: stg_remotive__postings
    description: One row per distinct Remotive record. Its dates have no zone, and are read as UTC.
    data_tests:
      - is_key: {arguments: {columns: [record_hash]}}
