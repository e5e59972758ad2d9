with paid as (
    select
        scope,
        coalesce(seniority, 'not stated') as level,
        coalesce(pay_country, 'not stated') as place,
        annual_pay
    from {{ ref('int_job_scopes') }}
    where annual_pay is not null and {{ is_recent_job() }}
)

select
    scope,
    coalesce(level, 'all') as seniority,
    coalesce(place, 'all') as country,
    count(*) as jobs,
    {{ pay_percentile('annual_pay', 0.25) }} as p25,
    {{ pay_percentile('annual_pay', 0.5) }} as median,
    {{ pay_percentile('annual_pay', 0.75) }} as p75
from paid
group by scope, cube(level, place)
