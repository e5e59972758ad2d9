models:
  - name: stg_archive__boards
    description: One row per archived board of any source.
    data_tests:
      - is_key: {arguments: {columns: [source, board]}}

  - name: stg_archive__fetches
    description: One row per fetch of any source.
    data_tests:
      - is_key: {arguments: {columns: [source, board, observed_at]}}

  - name: stg_archive__listing_changes
    description: One row per change to a board's list, of any source.
    data_tests:
      - is_key: {arguments: {columns: [source, board, source_id, observed_at]}}

  - name: stg_archive__departures
    description: One row each time an id was believed to have left a board, of any source.
    data_tests:
      - is_key: {arguments: {columns: [source, board, source_id, observed_at]}}
