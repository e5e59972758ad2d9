models:
  - name: hn_tool_mentions
    description: >
      One row per month and tool that Hacker News headlines name.
    data_tests:
      - is_key: {arguments: {columns: [month, skill]}}
    columns:
      - {name: month, data_type: date, description: Its first day.}
      - {name: skill, data_type: varchar, description: "The skill, in `skills`."}
      - {name: stories, data_type: bigint, description: Stories that name it.}
      - {name: stories_in_month, data_type: bigint, description: All the stories that were logged.}
