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

departures as (
    select
        departures.*,
        fetches.batch_at
    from {{ ref('stg_archive__departures') }} as departures
    inner join fetches using (source, board, observed_at)
),

-- The stretches that one departure follows are one spell.
spells as (
    select
        stretches.posting_key,
        stretches.source,
        stretches.board,
        stretches.source_id,
        min(stretches.first_seen_at) as first_seen_at,
        max(stretches.last_seen_at) as last_seen_at,
        departures.missed_at,
        min(stretches.batch_at) as in_view_from,
        departures.batch_at as in_view_to
    from stretches
    asof left join departures
        on
            stretches.source = departures.source and stretches.board = departures.board
            and stretches.source_id = departures.source_id and stretches.last_seen_at < departures.observed_at
    group by all
)

select
    spells.*,
    fetches.next_fetch_at as unseen_since
from spells
inner join fetches
    on spells.source = fetches.source and spells.board = fetches.board and spells.last_seen_at = fetches.observed_at
