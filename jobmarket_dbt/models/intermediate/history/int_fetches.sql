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
)

select
    fetches.* exclude (run_ended_at, next_fetch_at, arrival_count, cursor),
    batch_ends.batch_at,
    fetches.next_fetch_at,
    max(fetches.observed_at) filter (where fetches.outcome != 'failed') over (
        partition by fetches.source, fetches.board
        order by fetches.observed_at rows between unbounded preceding and 1 preceding
    ) as previous_listing_at
from fetches
asof inner join batch_ends on fetches.observed_at <= batch_ends.batch_at
