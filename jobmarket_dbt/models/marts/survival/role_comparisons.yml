models:
  - name: role_comparisons
    description: >
      One row per ordered pair of roles, with how fast they close, compared on core titles within companies.
    data_tests:
      - is_key: {arguments: {columns: [role, other_role]}}
    columns:
      - {name: role, data_type: varchar, description: "A role, in `roles`."}
      - {name: other_role, data_type: varchar, description: The role that it is set against.}
      - {name: closures, data_type: integer, description: "The role's closures, at companies that post both. Each job counts once."}
      - {name: other_closures, data_type: integer, description: The same for the other role.}
      - {name: closures_needed, data_type: integer, description: Closures between them that would show a 1.5-fold difference 4 times in 5.}
      - {name: chi_square, data_type: double, description: "The test's statistic, on 1 degree of freedom. Null while a role has no closures."}
      - {name: p_value, data_type: double, description: "Its p-value, not corrected for the number of pairs."}
      - {name: finding, data_type: varchar, description: The result in plain words.}
      - {name: companies, data_type: integer, description: Companies that post both roles.}
      - {name: rate_ratio, data_type: double, description: The role's rate of closing over the other's. Above 1 it closes sooner. Null while a role has no closures.}
      - {name: rate_ratio_low, data_type: double, description: "The lower end of its 95% interval, from the first closure on."}
      - {name: rate_ratio_high, data_type: double, description: The upper end. Null while the other role has no closures.}
      - {name: adjusted_p_value, data_type: double, description: "The p-value, corrected for the number of pairs (Holm). The finding rests on it."}
      - {name: days_to_go, data_type: integer, description: "Days until there are enough closures to tell, at the rate of the last 28. Null if there are, or none came."}
