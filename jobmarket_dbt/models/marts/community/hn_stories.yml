models:
  - name: hn_stories
    description: One row per Hacker News story, as it stood when it was fetched.
    data_tests:
      - is_key: {arguments: {columns: [id]}}
    columns:
      - {name: id, description: The item's id.}
      - {name: story_type, description: "`story`, `job` or `poll`."}
      - {name: title, description: The headline.}
      - {name: author, description: The user who submitted it.}
      - {name: url, description: What it links to.}
      - {name: score, description: Its points when it was fetched. They are not updated.}
      - {name: posted_at, description: When it was submitted.}
