{{ config(materialized='view') }}

with postings as (
    select
        postings.posting_key,
        facts.is_job,
        facts.title,
        facts.roles,
        facts.seniority,
        facts.work_mode,
        facts.offers_visa,
        pay.annual_max,
        employers.company_key,
        case
            when facts.is_worldwide then []
            when facts.work_mode = 'remote' then facts.remote_countries
            else facts.countries
        end as countries
    from {{ ref('int_postings') }} as postings
    inner join {{ ref('int_facts') }} as facts using (content_id)
    left join {{ ref('int_pay') }} as pay using (posting_key)
    left join {{ ref('int_employers') }} as employers using (posting_key)
),

-- Each test is null where the posting is silent or the watch has no wish, and null excludes nothing.
judged as (
    select
        postings.posting_key,
        list_contains(watch.favourite_companies, postings.company_key) is true as is_favourite,
        (
            list_has_any(postings.roles, watch.roles)
            or regexp_matches(postings.title, watch.include_pattern)
            or (len(watch.roles) = 0 and watch.include_pattern is null)
        ) is true as has_watched_role,
        (
            not postings.is_job
            or regexp_matches(postings.title, watch.exclude_pattern)
            or list_contains(watch.blocked_companies, postings.company_key)
            or not list_contains(nullif(watch.seniority, []), postings.seniority)
            or not list_contains(nullif(watch.work_modes, []), postings.work_mode)
            or not list_has_any(nullif(watch.countries, []), nullif(postings.countries, []))
            or postings.annual_max < watch.min_pay
            or (watch.needs_visa and not postings.offers_visa)
        ) is not true as fits_watch
    from postings
    cross join {{ source('raw', 'settings') }} as watch
)

select
    posting_key,
    is_favourite,
    fits_watch,
    has_watched_role and fits_watch as is_watched
from judged
