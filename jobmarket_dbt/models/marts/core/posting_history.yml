models:
  - name: posting_history
    description: >
      One row per version of a posting (SCD2), valid while it was in view with that content.
      A version that ends is not a closure: see `posting_spells`.
    columns:
      - {name: posting_key, description: "{{ doc('posting_key') }}"}
      - {name: valid_from, description: The end of the batch that first showed this version.}
      - {name: valid_to, description: The end of the batch that replaced it or missed it. Null while current.}
      - {name: title, description: "The title, or a Hacker News post's first line."}
      - {name: company, description: "The employer, where the source names it."}
      - {name: url, description: The web address.}
      - {name: location, description: The place.}
      - {name: other_locations, description: "Further places, parted by |."}
      - {name: stated_countries, description: Countries or offices that the source gave in fields of their own.}
      - {name: department, description: The team or department.}
      - {name: workplace_type, description: "Remote, hybrid or on-site, in the source's words."}
      - {name: stated_employment_type, description: "Full time, contract and so on, in the source's words."}
      - {name: stated_pay, description: "The employer's pay fields: a JSON list of min, max, currency, period, label."}
      - {name: expires_at, description: The stated deadline.}
      - {name: description_id, description: A hash of the description.}
      - {name: past_description, description: "The description, where it is not the one in `postings`."}
