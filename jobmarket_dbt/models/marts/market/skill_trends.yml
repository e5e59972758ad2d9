models:
  - name: skill_trends
    description: >
      One row per scope, skill and month of posting, over jobs seen within a week of posting and Hacker News posts.
    columns:
      - {name: scope, description: "{{ doc('scope') }}"}
      - {name: skill, description: "The skill, in `skills`."}
      - {name: month, description: Its first day.}
      - {name: jobs, description: Jobs that name the skill.}
      - {name: jobs_in_month, description: All the jobs counted.}
      - {name: share, description: The share that name it.}
