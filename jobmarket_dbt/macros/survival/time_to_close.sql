{#
    For your own models: the columns of `time_to_close`, for each combination of `columns`.
    `postings` is a table or a CTE with those columns and `posting_key`. A posting may be in several groups.
#}
{% macro time_to_close_by(columns, postings=none) -%}
    {%- set columns = [columns] if columns is string else columns -%}
    select unnest(value), * exclude (dimension, value) from (
        with _groups as (
            select distinct posting_key, struct_pack({{ columns | join(', ') }}) as value
            from {{ postings or ref('postings') }}
        ),

        _times as (
            select 'own' as dimension, _groups.value, times.*
            from {{ ref('int_times_at_risk') }} as times
            inner join _groups using (posting_key)
        ),

        _curves as ({{ survival_curves_of('_times') }})

        select * from ({{ time_to_close_of('_times', '_curves') }})
    )
{%- endmacro %}


{# One row per group of `times`, with what can be read from its curve. #}
{% macro time_to_close_of(times, curves) -%}
    with counts as (
        select
            dimension,
            value,
            count(*) filter (where is_first_period) as postings,
            count(*) filter (where has_closed) as closures,
            count(distinct company_key) as companies,
            round(sum(if(has_closed, weight, 0)), 2) as jobs_closed
        from {{ times }}
        group by all
    ),

    readings as (
        select
            dimension,
            value,
            min(age_days) as start_days,
            max(age_days) as end_days,
            round(sum(jobs_closed), 2) as closed_on_curve,
            min(age_days) filter (where survival <= 0.5) as median_days,
            min(age_days) filter (where survival_low <= 0.5) as median_low,
            min(age_days) filter (where survival_high <= 0.5) as median_high,
            {%- for days in [14, 30] %}
                arg_max({'open': survival, 'low': survival_low, 'high': survival_high, 'jobs': jobs_at_risk}, age_days)
                    filter (where age_days <= {{ days }}) as day_{{ days }},
            {%- endfor %}
            min(survival) = 0 as have_all_closed
        from {{ curves }}
        group by all
    ),

    explained as (
        select
            *,
            case
                when jobs_closed < {{ var('fewest_closures') }}
                    then format(
                        'Too few closures: {:.0f} of the {{ var("fewest_closures") }} needed{}.',
                        floor(jobs_closed), if(jobs_closed < closures, ', counting each job once', '')
                    )
                when coalesce(start_days > {{ var('latest_curve_start_days') }}, true)
                    then 'Too few postings were watched from their first days.'
                when closed_on_curve < {{ var('fewest_closures') }}
                    then 'Too few postings of the same age were watched to follow the curve.'
                when median_days is null
                    then format('Over half were still open at {:.0f} days, which is as far as the curve reaches.', end_days)
            end as no_median_reason
        from counts
        left join readings using (dimension, value)
    )

    select
        dimension,
        value,
        postings,
        closures,
        {%- for column in ['median_days', 'median_low', 'median_high'] %}
            if(no_median_reason is null, {{ column }}, null) as {{ column }},
        {%- endfor %}
        no_median_reason,
        companies,
        {%- for days in [14, 30] %}
            {%- set day = 'day_' ~ days %}
            {#- Before the first closure a curve has no band: the upper end is then the exact binomial one. #}
            {%- for suffix, still_open in [
                ('', day ~ '.open'),
                ('_low', day ~ '.high'),
                ('_high', 'if(' ~ day ~ '.open = 1, pow(0.025, 1 / ' ~ day ~ '.jobs), ' ~ day ~ '.low)'),
            ] %}
                if(
                    start_days <= {{ var('latest_curve_start_days_for_shares') }}
                    and (end_days >= {{ days }} or have_all_closed),
                    round(1 - {{ still_open }}, 4), null
                ) as closed_in_{{ days }}_days{{ suffix }},
            {%- endfor %}
        {%- endfor %}
    from explained
{%- endmacro %}
