models:
  - name: job_skills
    description: >
      One row per job and skill that it names.
    columns:
      - {name: job_key, description: "The job, in `jobs`."}
      - {name: skill, description: "The skill, in `skills`."}
