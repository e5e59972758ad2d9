models:
  - name: companies
    description: >
      One row per company: who is hiring.
    data_tests:
      - is_key: {arguments: {columns: [company_key]}}
    columns:
      - {name: company_key, description: One key across its spellings.}
      - {name: company, description: Its name.}
      - {name: is_favourite, description: Whether it is one of your favourites.}
      - {name: jobs, description: Jobs ever seen.}
      - {name: open_jobs, description: Jobs open now.}
      - {name: open_watched_jobs, description: Those that the watch wants.}
      - {name: watched_jobs_in_30_days, description: Watched jobs posted in the last 30 days.}
      - {name: median_watched_pay, description: "The median yearly pay of its watched jobs, if 5 or more state it."}
