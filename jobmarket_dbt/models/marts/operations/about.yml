models:
  - name: about
    description: >
      One row, on this copy of the data.
    data_tests:
      - is_key: {arguments: {columns: [currency]}}
    columns:
      - {name: as_of, data_type: timestamp, description: The newest fetch.}
      - {name: watching_since, data_type: timestamp, description: The oldest fetch.}
      - {name: currency, data_type: varchar, description: The home currency.}
      - {name: is_simulated, data_type: boolean, description: "Whether this is the demo, where nothing is real."}
