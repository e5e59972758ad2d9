models:
  - name: time_to_close
    description: >
      One row per group, with the median days that its postings stay open, allowing for those still open.
    data_tests:
      - is_key: {arguments: {columns: [dimension, value]}}
    columns:
      - {name: dimension, description: "{{ doc('dimension') }}"}
      - {name: value, description: The group.}
      - {name: postings, description: Postings that it rests on.}
      - {name: closures, description: Those that closed.}
      - {name: median_days, description: The age by which half have closed.}
      - {name: median_low, description: "The lower end of its 95% interval."}
      - {name: median_high, description: The upper end. Null if that is past the end of the curve.}
      - {name: no_median_reason, description: Why there is no median.}
