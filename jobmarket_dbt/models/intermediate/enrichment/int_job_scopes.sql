{{ config(materialized='view') }}

with scoped as (
    select
        *,
        unnest({{ scopes() }}) as scope
    from {{ ref('int_jobs') }}
),

-- A Hacker News post is read for its main role. It counts as a job of its other roles, but tells nothing of them.
judged as (
    select
        *,
        source = 'hackernews' and list_contains(roles[2:], scope) as is_read_for_another
    from scoped
)

select
    * exclude (roles, is_read_for_another)
    replace (
        has_description and not is_read_for_another as has_description,
        if(is_read_for_another, [], skills) as skills
    )
from judged
