models:
  - name: jobs
    description: >
      One row per job, however many cities, sources and reposts it has. Its facts are those of one posting, and its
      pay that of the best posting that states any.
    data_tests:
      - is_key: {arguments: {columns: [job_key]}}
    columns:
      - {name: job_key, description: "One key for the same job in several cities or sources, or reposted under a new id."}
      - {name: posting_key, description: "The posting that is shown for it: the primary one, unless only another fits the watch."}
      - {name: title, description: The job title.}
      - {name: company, description: "The employer, in one spelling for all its postings."}
      - {name: company_key, description: One key for a company across its spellings and sources.}
      - {name: url, description: "The posting's web address, without tracking parameters."}
      - {name: source, description: "{{ doc('source') }}"}
      - {name: source_title, description: "The source's name, to credit it by."}
      - {name: status, description: "`open`, `closed` on evidence, or `unknown`."}
      - {name: closed_at, description: "When it was found to have closed, if it is closed now."}
      - {name: role, description: The main role that the title names.}
      - {name: roles, description: "Every role that it names, the main one first."}
      - {name: seniority, description: The level that the title names.}
      - {name: work_mode, description: "`remote`, `hybrid` or `onsite`."}
      - {name: countries, description: "Every country of the job, as ISO alpha-2 codes, the main one first."}
      - {name: is_worldwide, description: Whether a remote worker may live anywhere.}
      - {name: employment_type, description: "`full_time`, `part_time`, `contract`, `temporary` or `internship`."}
      - {name: offers_visa, description: Whether it sponsors visas. Null if it does not say.}
      - {name: skills, description: The technologies that it names.}
      - {name: repost_count, description: How often its job has been reposted.}
      - {name: is_watched, description: Whether the watch in the settings wants it.}
      - {name: fits_watch, description: "Whether it passes the watch's filters, leaving the role aside."}
      - {name: is_favourite, description: Whether its company is one of your favourites.}
      - {name: salary_min, description: The lowest stated amount.}
      - {name: salary_max, description: The highest stated amount.}
      - {name: salary_currency, description: The stated currency.}
      - {name: salary_period, description: "`hour`, `day`, `week`, `month` or `year`."}
      - {name: salary_is_ote, description: "Whether the amounts are on-target earnings, not base pay."}
      - {name: annual_min, description: "The lowest amount for a year, in the home currency."}
      - {name: annual_max, description: "The highest amount for a year, in the home currency."}
      - {name: locations, description: The places of its open postings.}
      - {name: annual_pay, description: "The middle of its yearly base range. Null for one-sided ranges, on-target earnings, part time, internships and posts for several roles."}
      - {name: opened_at, description: The earliest date of any of its postings.}
      - {name: first_seen_at, description: When any of them was first seen.}
      - {name: posting_count, description: How many postings it has had.}
