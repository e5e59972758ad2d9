{{ survival_curves_of(ref('int_grouped_times')) }}
