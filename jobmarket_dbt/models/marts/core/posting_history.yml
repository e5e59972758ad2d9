models:
  - name: posting_history
    description: >
      One row per version of a posting (SCD2), valid while it was in view with that content.
      A version that ends is not a closure: see `posting_spells`.
    data_tests:
      - is_key: {arguments: {columns: [posting_key, valid_from]}}
    columns:
      - name: posting_key
        data_type: varchar
        description: "{{ doc('posting_key') }}"
        data_tests:
          - relationships: {arguments: {to: ref('postings'), field: posting_key}}
      - {name: valid_from, data_type: timestamp, description: The end of the batch that first showed this version.}
      - {name: valid_to, data_type: timestamp, description: The end of the batch that replaced it or missed it. Null while current.}
      - {name: title, data_type: varchar, description: "The title, or a Hacker News post's first line."}
      - {name: company, data_type: varchar, description: "The employer, where the source names it."}
      - {name: url, data_type: varchar, description: The web address.}
      - {name: location, data_type: varchar, description: The place.}
      - {name: other_locations, data_type: varchar, description: "Further places, parted by |."}
      - {name: stated_countries, data_type: varchar, description: Countries or offices that the source gave in fields of their own.}
      - {name: department, data_type: varchar, description: The team or department.}
      - {name: workplace_type, data_type: varchar, description: "Remote, hybrid or on-site, in the source's words."}
      - {name: stated_employment_type, data_type: varchar, description: "Full time, contract and so on, in the source's words."}
      - {name: stated_pay, data_type: varchar, description: "The employer's pay fields: a JSON list of min, max, currency, period, label."}
      - {name: expires_at, data_type: timestamp, description: The stated deadline.}
      - {name: description_id, data_type: varchar, description: A hash of the description.}
      - {name: past_description, data_type: varchar, description: "The description, where it is not the one in `postings`."}
