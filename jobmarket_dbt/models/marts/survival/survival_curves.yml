models:
  - name: survival_curves
    description: >
      One row per step of a group's Kaplan-Meier curve. A group needs 10 closures to have one.
    data_tests:
      - is_key: {arguments: {columns: [dimension, value, age_days]}}
    columns:
      - {name: dimension, description: "{{ doc('dimension') }}"}
      - {name: value, description: The group.}
      - {name: age_days, description: Days since posting.}
      - {name: at_risk, description: Postings being watched at that age.}
      - {name: closures, description: Those that closed at it.}
      - {name: survival, description: The share still open after that age.}
      - {name: survival_low, description: "The lower end of its 95% interval."}
      - {name: survival_high, description: "The upper end of its 95% interval."}
