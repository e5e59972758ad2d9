with ranked as (
    select
        *,
        cast(has_stayed as integer) as outcome,
        ntile(5) over (order by chance, weeks_ago, md5(posting_key)) as fifth
    from {{ ref('int_forecasts') }}
    where weeks_ago > 0
)

select
    cast(fifth as integer) as fifth,
    count(*) as forecasts,
    cast(count(distinct weeks_ago) as integer) as weeks,
    round(weighted_avg(chance, weight), 4) as chance_given,
    round(weighted_avg(outcome, weight), 4) as share_stayed,
    round(weighted_avg(pow(chance - outcome, 2), weight), 6) as brier_score,
    round(weighted_avg(pow(constant_chance - outcome, 2), weight), 6) as constant_brier_score,
    round(cast(sum(weight) as double), 2) as jobs
from ranked
group by fifth
