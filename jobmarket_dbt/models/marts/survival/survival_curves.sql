-- With late entry the youngest ages can have a risk set of one or two, where a single closure would halve
-- the whole curve. So a curve starts once enough are at risk, and stops where too few are left.
with started as (
    select *
    from {{ ref('int_risk_sets') }}
    window whole as (partition by dimension, value)
    qualify
        sum(closures) over whole >= {{ var('fewest_closures') }}
        and age_days >= min(age_days) filter (where at_risk_after >= {{ var('risk_set_to_start') }}) over whole
),

bounded as (
    select
        *,
        min(age_days) over whole as start_days,
        min(age_days) filter (where at_risk_after < {{ var('risk_set_to_go_on') }}) over whole as end_days
    from started
    window whole as (partition by dimension, value)
),

steps as (
    select
        dimension,
        value,
        age_days,
        if(age_days = start_days, at_risk_after, at_risk) as at_risk,
        if(age_days = start_days, 0, closures) as closures
    from bounded
    where age_days in (start_days, end_days) or (age_days < end_days and bounded.closures > 0)
),

-- Kaplan-Meier, with Greenwood's variance.
estimated as (
    select
        *,
        product(1 - closures / at_risk) over so_far as survival,
        sum(closures / at_risk / nullif(at_risk - closures, 0)) over so_far as greenwood
    from steps
    window so_far as (partition by dimension, value order by age_days)
),

-- On the log(-log) scale, so that the interval stays between 0 and 1.
spread as (
    select
        *,
        case when survival > 0 and survival < 1 then exp(1.959964 * sqrt(greenwood) / -ln(survival)) else 1 end as power
    from estimated
)

select
    dimension,
    value,
    age_days,
    at_risk,
    closures,
    round(survival, 9) as survival,
    round(pow(survival, power), 9) as survival_low,
    round(pow(survival, 1 / power), 9) as survival_high
from spread
