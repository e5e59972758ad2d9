with roles as (
    select
        unnest(map_keys(role_labels)) as role,
        unnest(map_values(role_labels)) as label,
        roles as watched_roles
    from {{ ref('stg_raw__settings') }}
),

counts as (
    select
        scope as role,
        count(*) as jobs,
        count(*) filter (where status = 'open') as open_jobs,
        count(distinct company_key) filter (where status = 'open') as hiring_companies
    from {{ ref('int_job_scopes') }}
    group by scope
)

select
    role,
    roles.label,
    list_contains(roles.watched_roles, role) as is_watched,
    coalesce(counts.jobs, 0) as jobs,
    coalesce(counts.open_jobs, 0) as open_jobs,
    coalesce(counts.hiring_companies, 0) as hiring_companies
from roles
left join counts using (role)
