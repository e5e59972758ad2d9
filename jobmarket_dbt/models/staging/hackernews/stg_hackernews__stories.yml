models:
  - name: stg_hackernews__stories
    description: One row per distinct record of a Hacker News story.
    data_tests:
      - is_key: {arguments: {columns: [record_hash]}}
