with fetches as (
    select
        *,
        max(observed_at) over () as newest_fetch_at,
        arg_max(batch, observed_at) over (partition by source) as newest_batch
    from {{ ref('int_fetches') }}
),

latest as (
    select * from fetches
    where next_fetch_at is null
),

spans as (
    select
        source,
        board,
        min(observed_at) as first_fetch_at,
        max(observed_at) filter (where outcome = 'ok') as last_trusted_at,
        min(observed_at) filter (where outcome != 'ok' and next_trusted_at is null) as untrusted_since,
        list_median(
            arg_max(posting_count, observed_at, 7) filter (where outcome = 'ok' and next_fetch_at is not null)
        ) as usual_count
    from fetches
    group by source, board
),

arrivals as (
    select
        source,
        board,
        max(first_seen_at) as last_arrival_at
    from {{ ref('int_board_spells') }}
    group by source, board
),

postings as (
    select
        source,
        board,
        count(*) filter (where status = 'open') as open_postings,
        count(*) filter (where status = 'open' and title is null and description_id is null) as blank_postings
    from {{ ref('int_postings') }}
    group by source, board
),

employers as (
    select distinct
        postings.source,
        postings.board,
        employers.company_key
    from {{ ref('int_postings') }} as postings
    inner join {{ ref('int_employers') }} as employers using (posting_key)
    where postings.feed_kind = 'complete'
),

successors as (
    select
        here.source,
        here.board,
        arg_max(there.source || '/' || there.board, (spans.first_fetch_at, there.source, there.board)) as answers_at
    from employers as here
    inner join employers as there on here.company_key = there.company_key and here.source != there.source
    inner join latest on there.source = latest.source and there.board = latest.board
    inner join spans on there.source = spans.source and there.board = spans.board
    inner join {{ source('raw', 'boards') }} as boards on there.source = boards.source and there.board = boards.board
    where latest.posting_count > 0 and boards.is_in_settings
    group by here.source, here.board
)

select
    source,
    board,
    boards.source_title,
    boards.kind as feed_kind,
    boards.max_age_days,
    boards.is_in_settings,
    spans.first_fetch_at,
    latest.observed_at as last_fetch_at,
    latest.outcome as last_outcome,
    latest.detail as last_detail,
    latest.posting_count,
    spans.usual_count,
    spans.last_trusted_at,
    arrivals.last_arrival_at,
    successors.answers_at as also_answers_at,
    latest.unreadable_count + coalesce(postings.blank_postings, 0) as unreadable_count,
    coalesce(postings.open_postings, 0) as open_postings,
    boards.is_in_settings and latest.batch = latest.newest_batch as is_polled,
    coalesce(spans.last_trusted_at, spans.first_fetch_at) + to_days({{ var('board_lost_days') }})
    < latest.newest_fetch_at
    and (
        not boards.is_in_settings or coalesce(latest.observed_at >= spans.untrusted_since + interval 20 hour, false)
    ) as is_lost
from {{ source('raw', 'boards') }} as boards
inner join latest using (source, board)
inner join spans using (source, board)
left join arrivals using (source, board)
left join postings using (source, board)
left join successors using (source, board)
