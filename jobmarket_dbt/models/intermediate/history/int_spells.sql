with endings as (
    select
        * exclude (in_view_to),
        coalesce(in_view_to, timestamp 'infinity') as in_view_to
    from {{ ref('int_spell_endings') }}
),

closures as (
    select
        posting_key,
        board,
        ended_at as closed_at,
        in_view_to as closed_from,
        lead(in_view_from, 1, timestamp 'infinity') over (
            partition by posting_key, board order by in_view_from
        ) as closed_to
    from endings
    qualify end_reason = 'closed'
),

-- A closure on one board stands, whatever a slower feed of the same source goes on showing.
overruled as (
    select
        endings.posting_key,
        endings.first_seen_at,
        endings.in_view_from,
        least(endings.in_view_to, min(closures.closed_from)) as in_view_to,
        least(endings.last_seen_at, endings.ended_at, min(closures.closed_at)) as last_seen_at,
        coalesce(min(closures.closed_at), endings.ended_at) as ended_at,
        if(count(closures.closed_at) > 0, 'closed', endings.end_reason) as end_reason
    from endings
    left join closures
        on
            endings.posting_key = closures.posting_key
            and endings.board != closures.board
            and endings.in_view_from < closures.closed_to
            and endings.in_view_to >= closures.closed_from
    group by
        endings.posting_key, endings.board, endings.first_seen_at, endings.last_seen_at,
        endings.in_view_from, endings.in_view_to, endings.ended_at, endings.end_reason
    having endings.in_view_from < coalesce(min(closures.closed_from), timestamp 'infinity')
),

merged as (
    select
        posting_key,
        cast(time_number as integer) as spell_number,
        min(first_seen_at) as first_seen_at,
        max(last_seen_at) as last_seen_at,
        nullif(max(coalesce(ended_at, timestamp 'infinity')), timestamp 'infinity') as ended_at,
        arg_max_null(end_reason, (coalesce(ended_at, timestamp 'infinity'), end_reason)) as end_reason
    from ({{ number_unbroken_times('overruled') }})
    group by posting_key, time_number
)

select
    *,
    coalesce(lag(end_reason) over (partition by posting_key order by spell_number) = 'closed', false)
        as is_reopening
from merged
