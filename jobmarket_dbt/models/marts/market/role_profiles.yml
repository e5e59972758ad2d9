models:
  - name: role_profiles
    description: >
      One row per scope, facet and value, over the last year's jobs and those still open.
    data_tests:
      - is_key: {arguments: {columns: [scope, facet, value]}}
    columns:
      - {name: scope, data_type: varchar, description: "{{ doc('scope') }}"}
      - {name: facet, data_type: varchar, description: "`seniority`, `work_mode`, `country` or `employment_type`."}
      - {name: value, data_type: varchar, description: "The value, or `not stated`."}
      - {name: jobs, data_type: bigint, description: Jobs with it.}
      - {name: share, data_type: double, description: Their share of the scope's jobs.}
