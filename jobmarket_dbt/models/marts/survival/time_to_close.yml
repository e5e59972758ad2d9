models:
  - name: time_to_close
    description: >
      One row per group, with the median days that its postings stay open and the shares that close early,
      allowing for those still open.
    data_tests:
      - is_key: {arguments: {columns: [dimension, value]}}
    columns:
      - {name: dimension, data_type: varchar, description: "{{ doc('dimension') }}"}
      - {name: value, data_type: varchar, description: The group.}
      - {name: postings, data_type: bigint, description: Postings that it rests on.}
      - {name: closures, data_type: bigint, description: Those that closed.}
      - {name: median_days, data_type: double, description: The age by which half have closed.}
      - {name: median_low, data_type: double, description: "The lower end of its 95% interval."}
      - {name: median_high, data_type: double, description: The upper end. Null if that is past the end of the curve.}
      - {name: no_median_reason, data_type: varchar, description: Why there is no median.}
      - {name: companies, data_type: bigint, description: "Companies that it rests on. With one, the intervals speak of that company alone."}
      - {name: closed_in_14_days, data_type: double, description: The share that close within 14 days. Null if the curve does not span them.}
      - {name: closed_in_14_days_low, data_type: double, description: "The lower end of its 95% interval."}
      - {name: closed_in_14_days_high, data_type: double, description: "The upper end of its 95% interval."}
      - {name: closed_in_30_days, data_type: double, description: The share that close within 30 days. Null if the curve does not span them.}
      - {name: closed_in_30_days_low, data_type: double, description: "The lower end of its 95% interval."}
      - {name: closed_in_30_days_high, data_type: double, description: "The upper end of its 95% interval."}
