models:
  - name: repository_history
    description: One row per GitHub repository and UTC day on which it was read.
    data_tests:
      - is_key: {arguments: {columns: [repository_id, day]}}
    columns:
      - {name: repository_id, data_type: bigint, description: "GitHub's id, which survives a new name."}
      - {name: repository, data_type: varchar, description: Its owner and name on that day.}
      - {name: description, data_type: varchar, description: Its description.}
      - {name: stars, data_type: integer, description: Its stars.}
      - {name: forks, data_type: integer, description: Its forks.}
      - {name: open_issues, data_type: integer, description: Its open issues and pull requests.}
      - {name: is_archived, data_type: boolean, description: Whether its owner has retired it.}
      - {name: pushed_at, data_type: timestamp, description: Its last push.}
      - {name: day, data_type: date, description: The day.}
      - {name: skill, data_type: varchar, description: "The tool, by its name in `skills` if it is there."}
