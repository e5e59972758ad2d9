models:
  - name: skill_pairs
    description: >
      One row per ordered pair of skills that 3 or more jobs name together, for the watch and for data and analytics
      engineers.
    columns:
      - {name: scope, description: "{{ doc('scope') }}"}
      - {name: skill, description: "The skill, in `skills`."}
      - {name: other_skill, description: The skill named with it.}
      - {name: jobs, description: Jobs that name both.}
      - {name: share, description: "Of the jobs that name `skill`, the share that also name the other."}
      - {name: lift, description: How many times more often than chance.}
