with founders as (
    select
        posting_key,
        founders.founder_key
    from {{ ref('int_job_founders') }} as founders
    inner join {{ ref('int_job_blocks') }} using (posting_key, block_state)
),

grouped as (
    select
        postings.posting_key,
        postings.source,
        postings.status,
        postings.feed_kind,
        postings.first_seen_at,
        postings.ended_at,
        postings.location,
        postings.opened_at,
        -- Less what differs between two copies of one link.
        regexp_replace(
            regexp_replace(lower(postings.url), '^https?://(www\.|job-)?', ''), '(/apply|/application)?/*$', ''
        ) as link,
        left({{ dbt.hash('coalesce(founders.founder_key, posting_key)') }}, 12) as job_key
    from {{ ref('int_postings') }} as postings
    left join founders using (posting_key)
),

linked as (
    select
        link,
        min(job_key) as job_key
    from grouped
    where source != 'sheets'
    group by link
    having count(distinct job_key) = 1
),

-- A row of the user's sheet is the fetched job that it links to, whatever they called it.
postings as (
    select
        grouped.* exclude (job_key),
        grouped.source = 'sheets' and linked.job_key is not null as only_links,
        if(only_links, linked.job_key, grouped.job_key) as job_key
    from grouped
    left join linked using (link)
),

-- A repost takes the place of a posting in the same city. Employers often take that one down a little later.
marked as (
    select
        *,
        coalesce(
            opened_at > lag(opened_at) over same_place + interval 1 day
            and lag(ended_at) over same_place < first_seen_at + interval 3 day,
            false
        ) as is_repost
    from postings
    window same_place as (partition by job_key, source, location order by opened_at, posting_key)
),

counted as (
    select
        *,
        count_if(is_repost) over (partition by job_key, source, location) as reposts_here
    from marked
)

select
    posting_key,
    job_key,
    is_repost,
    cast(max(reposts_here) over (partition by job_key) as integer) as repost_count,
    -- The employer's own board wins, even over a copy that outlives it. Then the open one, then the newest.
    row_number() over (
        partition by job_key
        order by
            only_links asc,
            feed_kind = 'complete' and status != 'unknown' desc, status = 'open' desc, opened_at desc, posting_key asc
    ) = 1 as is_primary
from counted
