models:
  - name: skill_trends
    description: >
      One row per scope, skill and month of posting, over jobs seen within a week of posting and Hacker News posts.
    data_tests:
      - is_key: {arguments: {columns: [scope, skill, month]}}
    columns:
      - {name: scope, data_type: varchar, description: "{{ doc('scope') }}"}
      - {name: skill, data_type: varchar, description: "The skill, in `skills`."}
      - {name: month, data_type: date, description: Its first day.}
      - {name: jobs, data_type: bigint, description: Jobs that name the skill.}
      - {name: jobs_in_month, data_type: bigint, description: All the jobs counted.}
      - {name: share, data_type: double, description: The share that name it.}
