models:
  - name: repository_history
    description: One row per GitHub repository and UTC day on which it was read.
    data_tests:
      - is_key: {arguments: {columns: [repository_id, day]}}
    columns:
      - {name: repository_id, description: "GitHub's id, which survives a new name."}
      - {name: day, description: The day.}
      - {name: repository, description: Its owner and name on that day.}
      - {name: skill, description: "The tool, by its name in `skills` if it is there."}
      - {name: description, description: Its description.}
      - {name: stars, description: Its stars.}
      - {name: forks, description: Its forks.}
      - {name: open_issues, description: Its open issues and pull requests.}
      - {name: is_archived, description: Whether its owner has retired it.}
      - {name: pushed_at, description: Its last push.}
