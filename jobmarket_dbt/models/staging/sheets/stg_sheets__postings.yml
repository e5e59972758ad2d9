models:
  - name: stg_sheets__postings
    description: One row per distinct imported row. Its dates and amounts were settled when its file was read.
    data_tests:
      - is_key: {arguments: {columns: [record_hash]}}
