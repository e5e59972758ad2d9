models:
  - name: companies
    description: >
      One row per company: who is hiring.
    data_tests:
      - is_key: {arguments: {columns: [company_key]}}
    columns:
      - {name: company_key, data_type: varchar, description: One key across its spellings.}
      - {name: company, data_type: varchar, description: Its name.}
      - {name: is_favourite, data_type: boolean, description: Whether it is one of your favourites.}
      - {name: jobs, data_type: bigint, description: Jobs ever seen.}
      - {name: open_jobs, data_type: bigint, description: Jobs open now.}
      - {name: open_watched_jobs, data_type: bigint, description: Those that the watch wants.}
      - {name: watched_jobs_in_30_days, data_type: bigint, description: Watched jobs posted in the last 30 days.}
      - {name: median_watched_pay, data_type: double, description: "The median yearly pay of its watched jobs, if 5 or more state it."}
