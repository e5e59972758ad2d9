models:
  - name: stg_github__repositories
    description: One row per distinct reading of a GitHub repository.
    data_tests:
      - is_key: {arguments: {columns: [record_hash]}}
