models:
  - name: open_postings
    description: >
      One row per open posting, with the facts that mark a stale or evergreen one.
    data_tests:
      - is_key: {arguments: {columns: [posting_key]}}
    columns:
      - {name: posting_key, data_type: varchar, description: "{{ doc('posting_key') }}"}
      - {name: job_key, data_type: varchar, description: "The job, in `jobs`."}
      - {name: age_days, data_type: double, description: Days from its earliest date to the newest fetch.}
      - {name: chance_open_in_7_days, data_type: double, description: "Its chance of staying open a further week, from its age, company and role. Complete boards only."}
      - {name: chance_basis, data_type: varchar, description: "The role whose closures went into the chance, or `all`."}
      - {name: repost_count, data_type: integer, description: How often its job has been reposted.}
      - {name: reopening_count, data_type: integer, description: How often it came back after closing.}
      - {name: is_redated, data_type: boolean, description: Whether the source later gave it a newer date.}
      - {name: has_changed_pay, data_type: boolean, description: Whether its stated pay has changed.}
