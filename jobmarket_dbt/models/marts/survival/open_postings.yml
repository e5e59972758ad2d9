models:
  - name: open_postings
    description: >
      One row per open posting, with the facts that mark a stale or evergreen one.
    data_tests:
      - is_key: {arguments: {columns: [posting_key]}}
    columns:
      - {name: posting_key, description: "{{ doc('posting_key') }}"}
      - {name: job_key, description: "The job, in `jobs`."}
      - {name: age_days, description: Days from its earliest date to the newest fetch.}
      - {name: chance_open_in_7_days, description: How often postings of this age stay open a further week. Complete boards only.}
      - {name: chance_basis, description: "The role whose curve gave the chance, or `all`."}
      - {name: repost_count, description: How often its job has been reposted.}
      - {name: reopening_count, description: How often it came back after closing.}
      - {name: is_redated, description: Whether the source later gave it a newer date.}
      - {name: has_changed_pay, description: Whether its stated pay has changed.}
