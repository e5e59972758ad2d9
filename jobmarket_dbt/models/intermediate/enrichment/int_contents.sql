{{ config(materialized='view') }}

with versions as (
    select
        *,
        split_part(posting_key, ':', 1) as source
    from {{ ref('postings_snapshot') }}
)

select
    source,
    content_id,
    {{ tracked_fields() | join(', ') }},
    posting_key in (
        select postings.posting_key from {{ ref('int_postings') }} as postings
        where postings.feed_kind = 'thread'
    ) as is_comment
from versions
