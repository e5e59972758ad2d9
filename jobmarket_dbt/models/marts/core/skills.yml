models:
  - name: skills
    description: >
      One row per skill in the vocabulary.
    data_tests:
      - is_key: {arguments: {columns: [skill]}}
    columns:
      - {name: skill, data_type: varchar, description: Its name.}
      - {name: category, data_type: varchar, description: Its kind.}
