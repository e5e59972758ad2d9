with demand as (
    select * from {{ ref('skill_demand') }}
),

firsts as (
    select
        scope,
        skills,
        unnest(skills) as skill
    from {{ ref('int_job_scopes') }}
    where scope in ('watched', 'data_engineer', 'analytics_engineer') and has_description and {{ is_recent_job() }}
),

pairs as (
    select
        scope,
        skill,
        unnest(skills) as other_skill
    from firsts
),

counts as (
    select
        scope,
        skill,
        other_skill,
        count(*) as jobs
    from pairs
    where skill != other_skill
    group by all
    having count(*) >= 3
)

select
    counts.*,
    counts.jobs / one.jobs as share,
    counts.jobs / one.jobs / other.share as lift
from counts
inner join demand as one using (scope, skill)
inner join demand as other on counts.scope = other.scope and counts.other_skill = other.skill
