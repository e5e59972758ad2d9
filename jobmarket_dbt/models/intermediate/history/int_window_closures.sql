{{ config(materialized='view') }}

with spells as (
    select
        spells.*,
        states.earliest_posted_at,
        states.latest_posted_at
    from {{ ref('int_board_spells') }} as spells
    inner join {{ ref('stg_archive__boards') }} as boards using (source, board)
    inner join {{ ref('int_posting_states') }} as states using (posting_key)
    where boards.ordered_window and states.next_batch_at is null
),

steps as (
    select distinct
        source,
        board,
        last_seen_at,
        missed_at
    from spells
    where missed_at is not null
),

-- An answer whose newest posting is older than one seen before is an old copy, and closes nothing.
forward_steps as (
    select steps.*
    from steps
    inner join spells
        on steps.source = spells.source and steps.board = spells.board and steps.missed_at >= spells.first_seen_at
    group by all
    having
        max(spells.earliest_posted_at) filter (where spells.last_seen_at >= steps.missed_at)
        >= max(spells.earliest_posted_at) filter (where spells.last_seen_at >= steps.last_seen_at)
),

-- By their latest date, since a re-dated posting sits in the window as a new one.
fifth_oldest_to_stay as (
    select
        steps.*,
        stayers.latest_posted_at as posted_at
    from forward_steps as steps
    inner join spells as stayers
        on
            steps.source = stayers.source
            and steps.board = stayers.board
            and steps.last_seen_at >= stayers.first_seen_at
            and steps.missed_at <= stayers.last_seen_at
    qualify row_number() over (
        partition by steps.source, steps.board, steps.last_seen_at, steps.missed_at
        order by stayers.latest_posted_at
    ) = 5
)

select
    spells.posting_key,
    spells.board,
    spells.first_seen_at
from spells
inner join fifth_oldest_to_stay using (source, board, last_seen_at, missed_at)
where spells.earliest_posted_at > fifth_oldest_to_stay.posted_at
