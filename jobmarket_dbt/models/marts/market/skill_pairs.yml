models:
  - name: skill_pairs
    description: >
      One row per ordered pair of skills that 3 or more jobs name together, for the watch and for data and analytics
      engineers.
    data_tests:
      - is_key: {arguments: {columns: [scope, skill, other_skill]}}
    columns:
      - {name: scope, data_type: varchar, description: "{{ doc('scope') }}"}
      - {name: skill, data_type: varchar, description: "The skill, in `skills`."}
      - {name: other_skill, data_type: varchar, description: The skill named with it.}
      - {name: jobs, data_type: bigint, description: Jobs that name both.}
      - {name: share, data_type: double, description: "Of the jobs that name `skill`, the share that also name the other."}
      - {name: lift, data_type: double, description: How many times more often than chance.}
