models:
  - name: applications
    description: >
      One row per step of each of your applications, as of the last build.
    data_tests:
      - is_key: {arguments: {columns: [job_key, step_number]}}
    columns:
      - {name: job_key, data_type: varchar, description: The job that you applied to.}
      - {name: stage, data_type: varchar, description: "`applied`, `interview`, `offer`, `rejected` or `withdrawn`."}
      - {name: happened_on, data_type: date, description: Its day. Null where an imported tracker gave none.}
      - {name: note, data_type: varchar, description: Your note.}
      - {name: step_number, data_type: bigint, description: "From 1, in the order in which they happened. The highest is the present stage."}
