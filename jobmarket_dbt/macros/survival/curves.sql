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


{#
    An age in hundredths of a day, rounded to tenths, which keeps a curve short however many postings it has.
    Not in the first two days: there the risk set grows by the hour.
#}
{% macro _tick(days) -%}
    if({{ days }} < 2, cast({{ days }} * 100 as integer), cast({{ days }} * 10 as integer) * 10)
{%- endmacro %}


{# A curve's first age, its last, and each between at which a posting closed. #}
{% macro _curve_steps(times) -%}
    with moves as (
        select
            dimension,
            value,
            weight,
            unnest([entry_tick, greatest(exit_tick, entry_tick + 1)]) as tick,
            unnest([1, -1]) as entries,
            unnest([false, has_closed]) as is_closure
        from (
            select *, {{ _tick('entry_days') }} as entry_tick, {{ _tick('exit_days') }} as exit_tick
            from {{ times }}
        )
    ),

    by_age as (
        select
            dimension,
            value,
            tick / 100 as age_days,
            sum(entries) as net_entries,
            sum(if(entries > 0, weight, -weight)) as net_jobs,
            count_if(is_closure) as closed,
            sum(if(is_closure, weight, 0)) as weight_closed
        from moves
        group by dimension, value, tick
    ),

    risk_sets as (
        select *, sum(net_entries) over so_far as left_after, sum(net_jobs) over so_far as jobs_after
        from by_age
        window so_far as (partition by dimension, value order by age_days)
    ),

    -- With late entry the youngest ages can have a risk set of one or two, where a single closure would halve
    -- the whole curve. So a curve starts once enough are at risk, and stops where too few are left.
    starts as (
        select dimension, value, min(age_days) as start_days
        from risk_sets
        where round(jobs_after, 2) >= {{ var('risk_set_to_start') }}
        group by all
    ),

    extents as (
        select dimension, value, start_days, min(age_days) as end_days
        from risk_sets
        inner join starts using (dimension, value)
        where age_days > start_days and round(jobs_after, 2) < {{ var('risk_set_to_go_on') }}
        group by all
    )

    select
        dimension,
        value,
        age_days,
        cast(left_after - if(age_days = start_days, 0, net_entries) as integer) as at_risk,
        cast(if(age_days = start_days, 0, closed) as integer) as closures,
        cast(jobs_after - if(age_days = start_days, 0, net_jobs) as double) as jobs_at_risk,
        cast(if(age_days = start_days, 0, weight_closed) as double) as jobs_closed
    from risk_sets
    inner join extents using (dimension, value)
    where age_days between start_days and end_days and (closed > 0 or age_days in (start_days, end_days))
{%- endmacro %}


{#
    How many of Greenwood's standard errors make a 95% interval, at both ends of each band of age. Greenwood takes
    jobs as independent. The variance between companies, of their pull on the cumulative hazard, does not.
#}
{% macro _standard_errors_to_allow(times, steps) -%}
    with cells as ({{ by_age_band(times, 'dimension, value, company_key') }}),

    extents as (
        select dimension, value, min(age_days) as start_days, max(age_days) as end_days
        from {{ steps }}
        group by all
    ),

    bands as (
        select
            dimension,
            value,
            from_days,
            least(cells.to_days, end_days) as to_days,
            sum(job_days) as all_days,
            sum(closed) as all_closed,
            any_value(least(cells.to_days, end_days) - greatest(from_days, start_days)) / all_days as hazard_per_closure
        from cells
        inner join extents using (dimension, value)
        where cells.to_days > start_days and from_days < end_days
        group by 1, 2, 3, 4
    ),

    -- A large company draws the estimate towards itself, so its residual is scaled up (Bell and McCaffrey).
    pulls as (
        select
            dimension,
            value,
            company_key,
            from_days,
            job_days / all_days as share,
            hazard_per_closure * (closed - all_closed * share) / sqrt(greatest(1 - share, 0.01)) as pull,
            sum(pull) over (partition by dimension, value, company_key order by from_days) as pull_so_far
        from cells
        inner join bands using (dimension, value, from_days)
    ),

    -- One large company among small ones is hardly more evidence than one.
    freedoms as (
        select dimension, value, greatest({{ effective_count('share') }} - 1, 1) as freedom
        from (select dimension, value, company_key, sum(share) as share from pulls group by all)
        group by dimension, value
        having count(*) > 1
    ),

    growth as (
        select dimension, value, from_days, sum(pow(pull_so_far, 2) - pow(pull_so_far - pull, 2)) as added_variance
        from pulls
        group by all
    ),

    at_band_ends as (
        select
            dimension,
            value,
            from_days,
            to_days,
            sum(added_variance) over so_far
            / nullif(sum(all_closed * pow(hazard_per_closure, 2)) over so_far, 0) as design_effect,
            greatest({{ student_95('freedom') }} * sqrt(greatest(design_effect, 0)), {{ normal_95() }}) as errors
        from bands
        inner join growth using (dimension, value, from_days)
        inner join freedoms using (dimension, value)
        window so_far as (partition by dimension, value order by from_days)
    )

    select *, lag(errors, 1, errors) over (partition by dimension, value order by from_days) as errors_before
    from at_band_ends
    where design_effect is not null
{%- endmacro %}
