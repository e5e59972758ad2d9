models:
  - name: stg_remoteok__postings
    description: One row per distinct Remote OK record. Its tags are noise, and are left out.
    data_tests:
      - is_key: {arguments: {columns: [record_hash]}}
