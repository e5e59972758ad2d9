models:
  - name: stg_rss__postings
    description: One row per distinct entry of an RSS or Atom feed.
    data_tests:
      - is_key: {arguments: {columns: [record_hash]}}
