with fetches as (
    select * from {{ ref('int_fetches') }}
),

last_listings as (
    select
        source,
        board,
        max(observed_at) as last_listing_at
    from fetches
    where outcome != 'failed'
    group by all
),

-- A stretch lasts from one change to the last answer before the next.
stretches as (
    select
        changes.posting_key,
        changes.source,
        changes.board,
        changes.source_id,
        changes.observed_at as first_seen_at,
        changes.batch_at,
        coalesce(
            lead(changes.previous_listing_at) over (
                partition by changes.posting_key, changes.board order by changes.observed_at
            ),
            last_listings.last_listing_at
        ) as last_seen_at
    from {{ ref('int_posting_changes') }} as changes
    inner join last_listings using (source, board)
    qualify changes.is_listed
),

-- Only a trusted fetch that fell between two stretches parts them.
marked as (
    select
        stretches.*,
        fetches.next_fetch_at,
        fetches.next_trusted_batch_at,
        fetches.next_miss_at,
        coalesce(lag(fetches.next_trusted_at) over by_time < stretches.first_seen_at, false) as has_returned
    from stretches
    inner join fetches
        on
            stretches.source = fetches.source
            and stretches.board = fetches.board
            and stretches.last_seen_at = fetches.observed_at
    window by_time as (partition by stretches.posting_key, stretches.board order by stretches.first_seen_at)
),

numbered as (
    select
        *,
        count_if(has_returned) over (partition by posting_key, board order by first_seen_at) as return_count
    from marked
)

select
    posting_key,
    source,
    board,
    source_id,
    min(first_seen_at) as first_seen_at,
    max(last_seen_at) as last_seen_at,
    arg_max_null(next_fetch_at, last_seen_at) as unseen_since,
    arg_max_null(next_miss_at, last_seen_at) as missed_at,
    min(batch_at) as in_view_from,
    arg_max_null(next_trusted_batch_at, last_seen_at) as in_view_to
from numbered
group by posting_key, source, board, source_id, return_count
