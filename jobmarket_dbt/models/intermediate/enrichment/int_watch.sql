{{ config(materialized='view') }}

with postings as (
    select
        postings.posting_key,
        postings.other_locations,
        facts.* exclude (sentence_hashes, skills, pay),
        pay.annual_max,
        employers.company_key
    from {{ ref('int_postings') }} as postings
    inner join {{ ref('int_facts') }} as facts using (content_id)
    left join {{ ref('int_pay') }} as pay using (posting_key)
    left join {{ ref('int_employers') }} as employers using (posting_key)
)

-- The rules are in jobmarket/warehouse/sql/watch.sql, since a poll and a search apply them too, without dbt.
select
    postings.posting_key,
    rules.is_favourite(postings, watch) as is_favourite,
    rules.fits_watch(postings, watch) as fits_watch,
    fits_watch and rules.has_watched_role(postings, watch) as is_watched
from postings
cross join {{ ref('stg_raw__settings') }} as watch  -- noqa: AL05
