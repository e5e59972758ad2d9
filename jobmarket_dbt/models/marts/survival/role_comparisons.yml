models:
  - name: role_comparisons
    description: >
      One row per ordered pair of roles, with a log-rank test of how long they stay open.
    data_tests:
      - is_key: {arguments: {columns: [role, other_role]}}
    columns:
      - {name: role, description: "A role, in `roles`."}
      - {name: other_role, description: The role that it is set against.}
      - {name: closures, description: The role's closures.}
      - {name: other_closures, description: The other role's closures.}
      - {name: closures_needed, description: Closures between them that would show a 1.5-fold difference 4 times in 5.}
      - {name: chi_square, description: The log-rank statistic.}
      - {name: p_value, description: "Its p-value, not corrected for the number of pairs."}
      - {name: finding, description: The result in plain words.}
