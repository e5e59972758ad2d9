{#
    Kaplan-Meier curves with late entry. `times` has the columns of int_grouped_times, and `value` may be of any type.
    docs/statistics.md gives the method.
#}
{% macro survival_curves_of(times) -%}
    with wanted as (
        select dimension, value from {{ times }}
        group by all
        having round(sum(weight), 2) >= {{ var('risk_set_to_start') }}
    ),

    times as not materialized (
        select * from {{ times }}
        semi join wanted using (dimension, value)
    ),

    steps as ({{ _curve_steps('times') }}),

    estimated as (
        select
            *,
            round(product(1 - jobs_closed / jobs_at_risk) over so_far, 9) as survival,
            sum(jobs_closed / jobs_at_risk / nullif(jobs_at_risk - jobs_closed, 0)) over so_far as greenwood
        from steps
        window so_far as (partition by dimension, value order by age_days)
    ),

    widths as ({{ _standard_errors_to_allow('times', 'steps') }}),

    -- On the log(-log) scale, so that the interval stays between 0 and 1.
    spread as (
        select
            estimated.*,
            coalesce(
                errors_before + (errors - errors_before) * least((age_days - from_days) / (to_days - from_days), 1),
                {{ normal_95() }}
            ) as allowed_errors,
            if(survival > 0 and survival < 1, exp(least(allowed_errors * sqrt(greenwood) / -ln(survival), 50)), 1) as power
        from estimated
        asof left join widths
            on estimated.dimension = widths.dimension and estimated.value = widths.value and age_days > from_days
    )

    select
        dimension,
        value,
        age_days,
        at_risk,
        closures,
        survival,
        -- A curve only falls, so a later lower bound holds earlier too. The first closures alone give a wild one.
        round(max(pow(survival, power)) over (partition by dimension, value order by age_days desc), 6) as survival_low,
        round(pow(survival, 1 / power), 6) as survival_high,
        jobs_at_risk,
        jobs_closed
    from spread
{%- endmacro %}
