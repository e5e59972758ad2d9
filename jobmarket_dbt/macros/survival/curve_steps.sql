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
