models:
  - name: jobs
    description: >
      One row per job, however many cities, sources and reposts it has. Its facts, pay and link are those of one
      posting.
    data_tests:
      - is_key: {arguments: {columns: [job_key]}}
    columns:
      - {name: job_key, data_type: varchar, description: "One key for the same job in several cities or sources, or reposted under a new id."}
      - name: posting_key
        data_type: varchar
        description: "The posting that is shown for it: the primary one, unless only another fits the watch."
        data_tests:
          - relationships: {arguments: {to: ref('postings'), field: posting_key}}
      - {name: title, data_type: varchar, description: The job title.}
      - {name: company, data_type: varchar, description: "The employer, in one spelling for all its postings."}
      - name: company_key
        data_type: varchar
        description: One key for a company across its spellings and sources.
        data_tests:
          - relationships: {arguments: {to: ref('companies'), field: company_key}}
      - {name: url, data_type: varchar, description: "The posting's web address, without tracking parameters."}
      - {name: source, data_type: varchar, description: "{{ doc('source') }}"}
      - {name: source_title, data_type: varchar, description: "The source's name, to credit it by."}
      - {name: status, data_type: varchar, description: "`open`, `closed` on evidence, or `unknown`."}
      - {name: closed_at, data_type: timestamp, description: "When it was found to have closed, if it is closed now."}
      - {name: role, data_type: varchar, description: The main role that the title names.}
      - {name: roles, data_type: "varchar[]", description: "Every role that it names, the main one first."}
      - {name: seniority, data_type: varchar, description: The level that the title names.}
      - {name: work_mode, data_type: varchar, description: "`remote`, `hybrid` or `onsite`."}
      - {name: countries, data_type: "varchar[]", description: "Every country of the job, as ISO alpha-2 codes, the main one first."}
      - {name: is_worldwide, data_type: boolean, description: Whether a remote worker may live anywhere.}
      - {name: employment_type, data_type: varchar, description: "`full_time`, `part_time`, `contract`, `temporary` or `internship`."}
      - {name: offers_visa, data_type: boolean, description: Whether it sponsors visas. Null if it does not say.}
      - {name: skills, data_type: "varchar[]", description: The technologies that it names.}
      - {name: repost_count, data_type: integer, description: How often its job has been reposted.}
      - {name: is_watched, data_type: boolean, description: Whether the watch in the settings wants it.}
      - {name: fits_watch, data_type: boolean, description: "Whether it passes the watch's filters, leaving the role aside."}
      - {name: is_favourite, data_type: boolean, description: Whether its company is one of your favourites.}
      - {name: years_experience, data_type: integer, description: The years of experience that it requires.}
      - {name: required_languages, data_type: "varchar[]", description: "The languages that it requires, as ISO 639-1 codes."}
      - {name: salary_min, data_type: double, description: The lowest stated amount.}
      - {name: salary_max, data_type: double, description: The highest stated amount.}
      - {name: salary_currency, data_type: varchar, description: The stated currency.}
      - {name: salary_period, data_type: varchar, description: "`hour`, `day`, `week`, `month` or `year`."}
      - {name: salary_is_ote, data_type: boolean, description: "Whether the amounts are on-target earnings, not base pay."}
      - {name: annual_min, data_type: double, description: "The lowest amount for a year, in the home currency."}
      - {name: annual_max, data_type: double, description: "The highest amount for a year, in the home currency."}
      - {name: required_skills, data_type: "varchar[]", description: "Its skills, less those that are only welcome."}
      - {name: open_to, data_type: "varchar[]", description: "The countries where its holder may live. Empty if worldwide or not stated."}
      - {name: locations, data_type: "varchar[]", description: "The shown posting's place, then those of its other open postings."}
      - {name: annual_pay, data_type: double, description: "For statistics: the middle of the yearly base range of the best posting that states one. Null for one-sided ranges, on-target earnings, part time, internships and posts for several roles."}
      - {name: opened_at, data_type: timestamp, description: The earliest date of any of its postings.}
      - {name: first_seen_at, data_type: timestamp, description: When any of them was first seen.}
      - {name: posting_count, data_type: bigint, description: How many postings it has had.}
      - {name: fit, data_type: integer, description: "How well it suits your profile, from 0 to 100. Null without a profile."}
      - {name: matched_skills, data_type: "varchar[]", description: Those of its skills that you have.}
      - {name: missing_skills, data_type: "varchar[]", description: "The required skills that you lack, those with no substitute first."}
      - {name: fit_reason, data_type: varchar, description: "The fit's reasons, in one line."}
      - {name: skills_to_reach, data_type: "varchar[]", description: The skills of which any one would bring it within your reach.}
