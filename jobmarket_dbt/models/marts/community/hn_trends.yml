models:
  - name: hn_trends
    description: >
      One row per monthly hiring thread and scope.
    data_tests:
      - is_key: {arguments: {columns: [month, scope]}}
    columns:
      - {name: month, data_type: date, description: Its first day.}
      - {name: scope, data_type: varchar, description: "{{ doc('scope') }}"}
      - {name: posts, data_type: bigint, description: Posts in the scope.}
      - {name: remote_posts, data_type: bigint, description: Those that are remote.}
      - {name: posts_in_month, data_type: bigint, description: All the thread's job posts.}
      - {name: share, data_type: double, description: The scope's share of them.}
