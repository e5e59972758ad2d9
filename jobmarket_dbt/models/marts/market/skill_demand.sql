with jobs as (
    select * from {{ ref('int_job_scopes') }}
    where has_description and {{ is_recent_job() }}
),

totals as (
    select
        scope,
        count(*) as jobs_in_scope
    from jobs
    group by scope
),

mentions as (
    select
        scope,
        status,
        annual_pay,
        unnest(skills) as skill
    from jobs
)

select
    scope,
    mentions.skill,
    count(*) as jobs,
    count(*) filter (where mentions.status = 'open') as open_jobs,
    totals.jobs_in_scope,
    count(*) / totals.jobs_in_scope as share,
    count(mentions.annual_pay) as paid_jobs,
    {{ pay_percentile('mentions.annual_pay', 0.5) }} as median_pay
from mentions
inner join totals using (scope)
group by scope, mentions.skill, totals.jobs_in_scope
