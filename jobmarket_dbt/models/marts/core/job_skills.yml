models:
  - name: job_skills
    description: >
      One row per job and skill that it names.
    data_tests:
      - is_key: {arguments: {columns: [job_key, skill]}}
    columns:
      - {name: job_key, data_type: varchar, description: "The job, in `jobs`."}
      - name: skill
        data_type: varchar
        description: "The skill, in `skills`."
        data_tests:
          - relationships: {arguments: {to: ref('skills'), field: skill}}
