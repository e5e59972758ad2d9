models:
  - name: about
    description: >
      One row, on this copy of the data.
    columns:
      - {name: as_of, description: The newest fetch.}
      - {name: watching_since, description: The oldest fetch.}
      - {name: currency, description: The home currency.}
      - {name: is_simulated, description: "Whether this is the demo, where nothing is real."}
