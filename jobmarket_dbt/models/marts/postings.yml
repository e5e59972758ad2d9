models:
  - name: postings
    description: One row per posting ever seen, as it last stood. All times are UTC.
    data_tests:
      - is_key: {arguments: {columns: [posting_key]}}
      - has_every_posting_seen
    columns:
      - {name: posting_key, description: "{{ doc('posting_key') }}"}
      - {name: source, description: "{{ doc('source') }}"}
      - {name: source_title, description: "The source's name, to credit it by."}
      - {name: board, description: "{{ doc('board') }}"}
      - {name: source_id, description: The source's own id.}
      - {name: title, description: The job title.}
      - {name: company, description: The employer.}
      - {name: url, description: "The posting's web address, without tracking parameters."}
      - {name: location, description: "The place, as the source wrote it."}
      - {name: other_locations, description: "Further places, parted by |."}
      - {name: department, description: The team or department.}
      - {name: posted_at, description: The earliest date that the source ever gave.}
      - {name: first_seen_at, description: The first fetch that listed it.}
      - {name: last_seen_at, description: The last fetch that listed it.}
      - {name: closed_at, description: "When it was found to have closed, if it is closed now."}
      - {name: expires_at, description: "The deadline that it states, if any."}
      - {name: status, description: "`open`, `closed` on evidence, or `unknown`."}
      - {name: end_reason, description: "{{ doc('end_reason') }}"}
      - {name: reopening_count, description: How often it came back after closing.}
      - {name: description, description: The description as plain text.}
