models:
  - name: role_comparisons
    description: >
      One row per ordered pair of roles, with a log-rank test of how long they stay open.
    data_tests:
      - is_key: {arguments: {columns: [role, other_role]}}
    columns:
      - {name: role, data_type: varchar, description: "A role, in `roles`."}
      - {name: other_role, data_type: varchar, description: The role that it is set against.}
      - {name: closures, data_type: integer, description: The role's closures.}
      - {name: other_closures, data_type: integer, description: The other role's closures.}
      - {name: closures_needed, data_type: integer, description: Closures between them that would show a 1.5-fold difference 4 times in 5.}
      - {name: chi_square, data_type: double, description: The log-rank statistic.}
      - {name: p_value, data_type: double, description: "Its p-value, not corrected for the number of pairs."}
      - {name: finding, data_type: varchar, description: The result in plain words.}
