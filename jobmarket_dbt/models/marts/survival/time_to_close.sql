with counts as (
    select
        dimension,
        value,
        count(distinct posting_key) as postings,
        count(*) filter (where has_closed) as closures
    from {{ ref('int_grouped_times') }}
    group by all
    -- Most titles are used once.
    having dimension != 'title' or postings >= 3
),

with_overall as (
    select * from counts
    union all
    select
        'all' as dimension,
        'all' as value,
        0 as postings,
        0 as closures
    where not exists (select 1 from counts)
),

curves as (
    select
        dimension,
        value,
        min(age_days) as start_days,
        max(age_days) as end_days,
        sum(closures) as closures_on_curve,
        min(age_days) filter (where survival <= 0.5) as median_days,
        min(age_days) filter (where survival_low <= 0.5) as median_low,
        min(age_days) filter (where survival_high <= 0.5) as median_high
    from {{ ref('survival_curves') }}
    group by all
),

explained as (
    select
        *,
        case
            when closures < {{ var('fewest_closures') }}
                then format('Too few closures: {} of the {{ var("fewest_closures") }} needed.', closures)
            when coalesce(start_days > {{ var('latest_curve_start_days') }}, true)
                then 'Too few postings were watched from their first days.'
            when closures_on_curve < {{ var('fewest_closures') }}
                then 'Too few postings of the same age were watched to follow the curve.'
            when median_days is null
                then format('Over half were still open at {:.0f} days, which is as far as the curve reaches.', end_days)
        end as no_median_reason
    from with_overall
    left join curves using (dimension, value)
)

select
    dimension,
    value,
    postings,
    closures,
    {% for column in ['median_days', 'median_low', 'median_high'] %}
        if(no_median_reason is null, round({{ column }}, 2), null) as {{ column }},
    {% endfor %}
    no_median_reason
from explained
