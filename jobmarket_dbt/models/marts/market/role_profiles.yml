models:
  - name: role_profiles
    description: >
      One row per scope, facet and value, over the last year's jobs and those still open.
    columns:
      - {name: scope, description: "{{ doc('scope') }}"}
      - {name: facet, description: "`seniority`, `work_mode`, `country` or `employment_type`."}
      - {name: value, description: "The value, or `not stated`."}
      - {name: jobs, description: Jobs with it.}
      - {name: share, description: Their share of the scope's jobs.}
