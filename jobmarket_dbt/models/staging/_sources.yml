sources:
  - name: raw
    description: The archive as tables. Python loads them; see `jobmarket.warehouse.loading`.
    tables:
      - name: records
      - name: fetches
      - name: listing_changes
      - name: boards
      - name: settings
      - name: exchange_rates
