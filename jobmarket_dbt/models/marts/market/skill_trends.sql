-- From before watching began only long-lived jobs are left, which would pass for those months' market.
with jobs as (
    select
        scope,
        skills,
        cast(date_trunc('month', opened_at) as date) as month
    from {{ ref('int_job_scopes') }}
    where has_description and (source = 'hackernews' or first_seen_at < opened_at + interval 7 day)
),

totals as (
    select
        scope,
        month,
        count(*) as jobs_in_month
    from jobs
    group by all
),

mentions as (
    select
        scope,
        month,
        unnest(skills) as skill
    from jobs
),

counts as (
    select
        scope,
        month,
        skill,
        count(*) as jobs
    from mentions
    group by all
),

-- A month without a mention is a zero, not a hole.
common_skills as (
    select
        scope,
        skill
    from counts
    group by all
    having sum(jobs) >= 5
)

select
    scope,
    skill,
    month,
    coalesce(counts.jobs, 0) as jobs,
    totals.jobs_in_month,
    coalesce(counts.jobs, 0) / totals.jobs_in_month as share
from common_skills
inner join totals using (scope)
left join counts using (scope, skill, month)
