models:
  - name: stg_pages__postings
    description: >
      One row per distinct JobPosting from a careers page. JSON-LD has too many shapes for SQL, so the source
      puts plain fields beside the original, which is kept as `sent`.
    data_tests:
      - is_key: {arguments: {columns: [record_hash]}}
