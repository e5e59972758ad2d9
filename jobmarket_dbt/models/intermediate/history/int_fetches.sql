with fetches as (
    select
        *,
        max(observed_at) over (partition by batch) as run_ended_at,
        lead(observed_at) over (partition by source, board order by observed_at) as next_fetch_at
    from {{ ref('stg_archive__fetches') }}
),

-- Where runs overlap, a batch also ends before a board's second answer, so that the first is not skipped.
batch_ends as (
    select distinct if(next_fetch_at <= run_ended_at, observed_at, run_ended_at) as batch_at
    from fetches
),

batched as (
    select
        fetches.*,
        batch_ends.batch_at
    from fetches
    asof inner join batch_ends on fetches.observed_at <= batch_ends.batch_at
),

with_neighbours as (
    select
        *,
        max(observed_at) filter (where outcome != 'failed') over earlier as previous_listing_at,
        min(observed_at) filter (where outcome = 'ok') over later as next_trusted_at,
        min(batch_at) filter (where outcome = 'ok') over later as next_trusted_batch_at,
        min(observed_at) filter (where confirms_drop) over later as next_confirmed_at,
        min(observed_at) filter (where outcome = 'held' and posting_count > 0) over later as next_drop_at
    from batched
    window
        earlier as (
            partition by source, board order by observed_at rows between unbounded preceding and 1 preceding
        ),
        later as (
            partition by source, board order by observed_at desc rows between unbounded preceding and 1 preceding
        )
)

select
    source,
    board,
    observed_at,
    batch,
    batch_at,
    outcome,
    detail,
    posting_count,
    unreadable_count,
    next_fetch_at,
    previous_listing_at,
    next_trusted_at,
    next_trusted_batch_at,
    -- When a posting that this fetch was the last to see went missing. A believed drop dates from its first miss.
    if(next_confirmed_at = next_trusted_at, least(next_drop_at, next_trusted_at), next_trusted_at) as next_miss_at
from with_neighbours
