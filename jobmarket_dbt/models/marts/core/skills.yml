models:
  - name: skills
    description: >
      One row per skill in the vocabulary.
    data_tests:
      - is_key: {arguments: {columns: [skill]}}
    columns:
      - {name: skill, description: Its name.}
      - {name: category, description: Its kind.}
