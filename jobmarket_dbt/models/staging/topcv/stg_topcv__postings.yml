models:
  - name: stg_topcv__postings
    description: >
      One row per distinct TopCV record: a card, filled in from the job's own page when that was read.
      A later card alone leaves those fields null, so that they keep their values.
    data_tests:
      - is_key: {arguments: {columns: [record_hash]}}
