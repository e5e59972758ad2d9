{# The days between two ages that fall in one band. #}
{% macro days_in_band(earlier, later, band) -%}
    greatest(least({{ later }}, {{ band[1] }}) - greatest({{ earlier }}, {{ band[0] }}), 0)
{%- endmacro %}


{#
    One row per combination of `keys` and band of age: the days that its jobs were watched there, and their closures.
    The bands are summed as columns first, which is far quicker than a row for each posting and band.
#}
{% macro by_age_band(times, keys) -%}
    select * from (
        select
            {{ keys }},
            unnest([
                {%- for band in var('age_bands') %}
                    {
                        'from_days': {{ band[0] }},
                        'to_days': {{ band[1] }},
                        'job_days': sum(cast(weight as double) * {{ days_in_band('entry_days', 'exit_days', band) }}),
                        'closed': cast(sum(
                            if(has_closed and exit_days > {{ band[0] }} and exit_days <= {{ band[1] }}, weight, 0)
                        ) as double)
                    },
                {%- endfor %}
            ], recursive := true)
        from {{ times }}
        group by {{ keys }}
    )
    where job_days > 0
{%- endmacro %}
