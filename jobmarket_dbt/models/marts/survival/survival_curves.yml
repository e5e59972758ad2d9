models:
  - name: survival_curves
    description: >
      One row per step of a group's Kaplan-Meier curve. A group needs 10 jobs watched at one age to have one.
    data_tests:
      - is_key: {arguments: {columns: [dimension, value, age_days]}}
    columns:
      - {name: dimension, data_type: varchar, description: "{{ doc('dimension') }}"}
      - {name: value, data_type: varchar, description: The group.}
      - {name: age_days, data_type: double, description: Days since posting.}
      - {name: at_risk, data_type: integer, description: Postings being watched at that age.}
      - {name: closures, data_type: integer, description: Those that closed at it.}
      - {name: survival, data_type: double, description: The share still open after that age.}
      - {name: survival_low, data_type: double, description: "The lower end of its 95% interval."}
      - {name: survival_high, data_type: double, description: "The upper end of its 95% interval."}
      - {name: jobs_at_risk, data_type: double, description: "`at_risk`, with each job weighing as one."}
      - {name: jobs_closed, data_type: double, description: "`closures`, with each job weighing as one."}
