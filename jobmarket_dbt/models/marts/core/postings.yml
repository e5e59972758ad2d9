models:
  - name: postings
    description: One row per posting ever seen, as it last stood. All times are UTC.
    data_tests:
      - is_key: {arguments: {columns: [posting_key]}}
      - has_every_posting_seen
    columns:
      - {name: posting_key, data_type: varchar, description: "{{ doc('posting_key') }}"}
      - {name: source, data_type: varchar, description: "{{ doc('source') }}"}
      - {name: source_title, data_type: varchar, description: "The source's name, to credit it by."}
      - {name: board, data_type: varchar, description: "{{ doc('board') }}"}
      - {name: source_id, data_type: varchar, description: The source's own id.}
      - {name: title, data_type: varchar, description: The job title.}
      - {name: company, data_type: varchar, description: "The employer, in one spelling for all its postings."}
      - {name: url, data_type: varchar, description: "The posting's web address, without tracking parameters."}
      - {name: location, data_type: varchar, description: "The place, as the source wrote it."}
      - {name: other_locations, data_type: varchar, description: "Further places, parted by |."}
      - {name: department, data_type: varchar, description: The team or department.}
      - {name: posted_at, data_type: timestamp, description: The earliest date that the source ever gave.}
      - {name: first_seen_at, data_type: timestamp, description: The first fetch that listed it.}
      - {name: last_seen_at, data_type: timestamp, description: The last fetch that listed it.}
      - {name: closed_at, data_type: timestamp, description: "When it was found to have closed, if it is closed now."}
      - {name: expires_at, data_type: timestamp, description: "The deadline that it states, if any."}
      - name: status
        data_type: varchar
        description: "`open`, `closed` on evidence, or `unknown`."
        data_tests:
          - accepted_values: {arguments: {values: [open, closed, unknown]}}
      - {name: end_reason, data_type: varchar, description: "{{ doc('end_reason') }}"}
      - {name: reopening_count, data_type: integer, description: How often it came back after closing.}
      - {name: company_key, data_type: varchar, description: "One key for a company across its spellings and sources."}
      - {name: job_key, data_type: varchar, description: "One key for the same job in several cities or sources, or reposted under a new id."}
      - {name: is_primary, data_type: boolean, description: "Whether this posting speaks for its job. The employer's own board wins."}
      - {name: is_repost, data_type: boolean, description: "Whether it took the place of an earlier posting of the same job."}
      - {name: repost_count, data_type: integer, description: "How often its job has been reposted."}
      - {name: is_job, data_type: boolean, description: "False for a comment in a hiring thread that offers no job."}
      - {name: is_watched, data_type: boolean, description: "Whether the watch in the settings wants it."}
      - {name: fits_watch, data_type: boolean, description: "Whether it passes the watch's filters, leaving the role aside."}
      - {name: is_favourite, data_type: boolean, description: "Whether its company is one of your favourites."}
      - {name: role, data_type: varchar, description: "The main role that the title names."}
      - {name: roles, data_type: "varchar[]", description: "Every role that it names, the main one first."}
      - {name: is_core_title, data_type: boolean, description: "Whether the title itself names the main role, and not its team or a tool."}
      - {name: title_family, data_type: varchar, description: "The title without level, team and place, in lower case."}
      - {name: seniority, data_type: varchar, description: "The level that the title names."}
      - name: work_mode
        data_type: varchar
        description: "`remote`, `hybrid` or `onsite`."
        data_tests:
          - accepted_values: {arguments: {values: [remote, hybrid, onsite]}}
      - {name: countries, data_type: "varchar[]", description: "Every country of the job, as ISO alpha-2 codes, the main one first."}
      - {name: city, data_type: varchar, description: "The main city."}
      - {name: remote_countries, data_type: "varchar[]", description: "Where a remote worker may live, if it says."}
      - {name: is_worldwide, data_type: boolean, description: "Whether a remote worker may live anywhere."}
      - {name: employment_type, data_type: varchar, description: "`full_time`, `part_time`, `contract`, `temporary` or `internship`."}
      - {name: years_experience, data_type: integer, description: "The years of experience that it requires."}
      - {name: offers_visa, data_type: boolean, description: "Whether it sponsors visas. Null if it does not say."}
      - {name: required_languages, data_type: "varchar[]", description: "The languages that it requires, as ISO 639-1 codes."}
      - {name: work_mode_words, data_type: varchar, description: "The words that the work mode was read from."}
      - {name: remote_words, data_type: varchar, description: "The words that a remote worker's countries were read from."}
      - {name: years_words, data_type: varchar, description: "The words that the years were read from."}
      - {name: visa_words, data_type: varchar, description: "The words that `offers_visa` was read from."}
      - {name: language_words, data_type: varchar, description: "The words that the languages were read from."}
      - {name: skills, data_type: "varchar[]", description: "The technologies and practices that it asks for or welcomes."}
      - {name: required_skills, data_type: "varchar[]", description: "Its skills, less those that are only welcome."}
      - {name: salary_min, data_type: double, description: "The lowest stated amount."}
      - {name: salary_max, data_type: double, description: "The highest stated amount."}
      - {name: salary_currency, data_type: varchar, description: "The stated currency."}
      - {name: salary_period, data_type: varchar, description: "`hour`, `day`, `week`, `month` or `year`."}
      - {name: salary_origin, data_type: varchar, description: "`structured` for the employer's own fields, `text` for the prose."}
      - {name: salary_words, data_type: varchar, description: "The words or fields that the pay was read from."}
      - {name: salary_is_ote, data_type: boolean, description: "Whether the amounts are on-target earnings, not base pay."}
      - {name: annual_min, data_type: double, description: "The lowest amount for a year, in the home currency."}
      - {name: annual_max, data_type: double, description: "The highest amount for a year, in the home currency."}
      - {name: rate_date, data_type: date, description: "The date of the bank's exchange rate, where one was used."}
      - {name: description, data_type: varchar, description: The description as plain text.}
