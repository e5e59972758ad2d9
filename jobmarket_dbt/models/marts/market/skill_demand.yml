models:
  - name: skill_demand
    description: >
      One row per scope and skill, over the last year's jobs and those still open that have a description.
    data_tests:
      - is_key: {arguments: {columns: [scope, skill]}}
    columns:
      - {name: scope, description: "{{ doc('scope') }}"}
      - {name: skill, description: "The skill, in `skills`."}
      - {name: jobs, description: Jobs that name it.}
      - {name: open_jobs, description: Those still open.}
      - {name: jobs_in_scope, description: All the jobs counted.}
      - {name: share, description: The share that name it.}
      - {name: paid_jobs, description: Those that also state comparable pay.}
      - {name: median_pay, description: "Their median yearly pay, if there are 5 or more."}
