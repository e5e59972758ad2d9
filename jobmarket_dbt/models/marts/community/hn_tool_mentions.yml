models:
  - name: hn_tool_mentions
    description: >
      One row per month and tool that Hacker News headlines name.
    columns:
      - {name: month, description: Its first day.}
      - {name: skill, description: "The skill, in `skills`."}
      - {name: stories, description: Stories that name it.}
      - {name: stories_in_month, description: All the stories that were logged.}
