models:
  - name: roles
    description: >
      One row per role.
    data_tests:
      - is_key: {arguments: {columns: [role]}}
    columns:
      - {name: role, description: Its id.}
      - {name: label, description: Its name.}
      - {name: is_watched, description: Whether the watch names it.}
      - {name: jobs, description: Jobs ever seen.}
      - {name: open_jobs, description: Jobs open now.}
      - {name: hiring_companies, description: Companies with one open.}
