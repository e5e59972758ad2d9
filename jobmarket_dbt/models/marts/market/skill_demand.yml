models:
  - name: skill_demand
    description: >
      One row per scope and skill, over the last year's jobs and those still open that have a description.
    data_tests:
      - is_key: {arguments: {columns: [scope, skill]}}
    columns:
      - {name: scope, data_type: varchar, description: "{{ doc('scope') }}"}
      - {name: skill, data_type: varchar, description: "The skill, in `skills`."}
      - {name: jobs, data_type: bigint, description: Jobs that name it.}
      - {name: open_jobs, data_type: bigint, description: Those still open.}
      - {name: jobs_in_scope, data_type: bigint, description: All the jobs counted.}
      - {name: share, data_type: double, description: The share that name it.}
      - {name: paid_jobs, data_type: bigint, description: Those that also state comparable pay.}
      - {name: median_pay, data_type: double, description: "Their median yearly pay, if there are 5 or more."}
