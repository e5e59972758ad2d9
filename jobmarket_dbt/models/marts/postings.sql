{{ config(materialized='view') }}

-- A view, so that the descriptions are copied once only: when it is published.
select
    postings.posting_key,
    postings.source,
    postings.source_title,
    postings.board,
    postings.source_id,
    postings.title,
    postings.company,
    postings.url,
    postings.location,
    postings.other_locations,
    postings.department,
    postings.posted_at,
    postings.first_seen_at,
    postings.last_seen_at,
    postings.closed_at,
    postings.expires_at,
    postings.status,
    postings.end_reason,
    postings.reopening_count,
    descriptions.description
from {{ ref('int_postings') }} as postings
left join {{ ref('int_description_texts') }} as descriptions using (description_id)
