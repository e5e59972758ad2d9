with posts as (
    select
        board,
        work_mode,
        unnest({{ scopes() }}) as scope,
        -- Late posts count in their thread's month.
        cast(date_trunc('month', min(posted_at) over (partition by board)) as date) as month
    from {{ ref('int_read_postings') }}
    where feed_kind = 'thread' and is_job
),

counts as (
    select
        month,
        scope,
        count(*) as posts,
        count(*) filter (where work_mode = 'remote') as remote_posts
    from posts
    group by all
),

scopes as (
    select distinct scope from counts
)

select
    totals.month,
    scopes.scope,
    coalesce(counts.posts, 0) as posts,
    coalesce(counts.remote_posts, 0) as remote_posts,
    totals.posts as posts_in_month,
    coalesce(counts.posts, 0) / totals.posts as share
from counts as totals
cross join scopes
left join counts on totals.month = counts.month and scopes.scope = counts.scope
where totals.scope = 'all'
