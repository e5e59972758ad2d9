models:
  - name: roles
    description: >
      One row per role.
    data_tests:
      - is_key: {arguments: {columns: [role]}}
    columns:
      - {name: role, data_type: varchar, description: Its id.}
      - {name: label, data_type: varchar, description: Its name.}
      - {name: is_watched, data_type: boolean, description: Whether the watch names it.}
      - {name: jobs, data_type: bigint, description: Jobs ever seen.}
      - {name: open_jobs, data_type: bigint, description: Jobs open now.}
      - {name: hiring_companies, data_type: bigint, description: Companies with one open.}
