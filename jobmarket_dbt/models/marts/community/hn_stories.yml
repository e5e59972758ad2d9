models:
  - name: hn_stories
    description: One row per Hacker News story, as it stood when it was fetched.
    data_tests:
      - is_key: {arguments: {columns: [id]}}
    columns:
      - {name: id, data_type: bigint, description: The item's id.}
      - {name: story_type, data_type: varchar, description: "`story`, `job` or `poll`."}
      - {name: title, data_type: varchar, description: The headline.}
      - {name: author, data_type: varchar, description: The user who submitted it.}
      - {name: url, data_type: varchar, description: What it links to.}
      - {name: score, data_type: integer, description: Its points when it was fetched. They are not updated.}
      - {name: posted_at, data_type: timestamp, description: When it was submitted.}
