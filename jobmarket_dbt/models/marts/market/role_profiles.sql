with facets as (
    select
        scope,
        unnest(['seniority', 'work_mode', 'country', 'employment_type']) as facet,
        unnest([seniority, work_mode, countries[1], employment_type]) as value
    from {{ ref('int_job_scopes') }}
    where {{ is_recent_job() }}
)

select
    scope,
    facet,
    coalesce(value, 'not stated') as value,
    count(*) as jobs,
    count(*) / sum(count(*)) over (partition by scope, facet) as share
from facets
group by scope, facet, facets.value
