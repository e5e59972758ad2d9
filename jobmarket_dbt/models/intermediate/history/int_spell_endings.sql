with boards as (
    select * from {{ ref('stg_archive__boards') }}
),

spells as (
    select
        spells.*,
        states.expires_at,
        least(states.earliest_posted_at, spells.first_seen_at) as posted_at
    from {{ ref('int_board_spells') }} as spells
    inner join {{ ref('int_posting_states') }} as states using (posting_key)
    where states.next_batch_at is null
),

-- A hiring thread speaks for its month only.
threads as (
    select
        source,
        board,
        lead(min(spells.posted_at)) over (partition by source order by min(spells.posted_at)) as replaced_at
    from spells
    inner join boards using (source, board)
    where boards.kind = 'thread'
    group by source, board
),

evidence as (
    select
        spells.*,
        {{ as_of() }} as newest_fetch_at,
        spells.missed_at is not null
        and (boards.kind != 'window' or window_closures.posting_key is not null) as has_closed,
        least(
            spells.missed_at, threads.replaced_at, spells.posted_at + to_days(boards.max_age_days)
        ) as left_window_at,
        rules.lost_at(spells.last_seen_at, spells.unseen_since, boards.last_fetch_at, boards.is_in_settings)
            as board_lost_at
    from spells
    inner join boards using (source, board)
    left join threads using (source, board)
    left join {{ ref('int_window_closures') }} as window_closures using (posting_key, board, first_seen_at)
),

reasons as (
    select
        *,
        case
            when has_closed then 'closed'
            when expires_at <= least(newest_fetch_at, left_window_at, board_lost_at) then 'expired'
            when missed_at is not null then 'left_window'
            when left_window_at <= least(newest_fetch_at, board_lost_at) then 'left_window'
            when board_lost_at < newest_fetch_at then 'board_lost'
        end as end_reason
    from evidence
)

select
    posting_key,
    board,
    first_seen_at,
    last_seen_at,
    in_view_from,
    in_view_to,
    end_reason,
    case end_reason
        when 'closed' then missed_at
        when 'expired' then greatest(expires_at, first_seen_at)
        when 'left_window' then greatest(left_window_at, first_seen_at)
        when 'board_lost' then last_seen_at
    end as ended_at
from reasons
