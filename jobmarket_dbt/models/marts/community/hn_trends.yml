models:
  - name: hn_trends
    description: >
      One row per monthly hiring thread and scope.
    data_tests:
      - is_key: {arguments: {columns: [month, scope]}}
    columns:
      - {name: month, description: Its first day.}
      - {name: scope, description: "{{ doc('scope') }}"}
      - {name: posts, description: Posts in the scope.}
      - {name: remote_posts, description: Those that are remote.}
      - {name: posts_in_month, description: All the thread's job posts.}
      - {name: share, description: The scope's share of them.}
