exposures:
  - name: report
    type: dashboard
    description: One page with what is new, what it pays and how long it stays open.
    owner: {name: jobmarket}
    depends_on:
      - ref('jobs')
      - ref('postings')
      - ref('posting_events')
      - ref('open_postings')
      - ref('companies')
      - ref('daily_counts')
      - ref('pay_percentiles')
      - ref('role_profiles')
      - ref('skill_demand')
      - ref('skill_trends')
      - ref('hn_trends')
      - ref('time_to_close')
      - ref('survival_curves')
      - ref('role_comparisons')
      - ref('forecast_record')
      - ref('boards')

  - name: digest
    type: application
    description: The message of new watched jobs, and of changes to marked ones.
    owner: {name: jobmarket}
    depends_on: [ref('jobs'), ref('postings'), ref('posting_events'), ref('boards'), ref('fetches')]
