with times as (
    select * from {{ ref('int_grouped_times') }}
),

-- Roles are kept however small, because they are compared.
wanted as (
    select
        dimension,
        value
    from times
    group by all
    having dimension = 'role' or count_if(has_closed) >= {{ var('fewest_closures') }}
),

moves as (
    select
        dimension,
        value,
        unnest([entry_days, exit_days]) as age_days,
        unnest([1, -1]) as net_entries,
        unnest([false, has_closed]) as is_closure
    from times
    semi join wanted using (dimension, value)
),

by_age as (
    select
        dimension,
        value,
        age_days,
        sum(net_entries) as net_entries,
        count_if(is_closure) as closures
    from moves
    group by all
)

select
    dimension,
    value,
    age_days,
    cast(closures as integer) as closures,
    cast(sum(net_entries) over (partition by dimension, value order by age_days) as integer) as at_risk_after,
    cast(at_risk_after - net_entries as integer) as at_risk
from by_age
