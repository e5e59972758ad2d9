with boards as (
    select * from {{ ref('stg_archive__boards') }}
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
        arg_max(there.source || '/' || there.board, (boards.first_fetch_at, there.source, there.board)) as answers_at
    from employers as here
    inner join employers as there on here.company_key = there.company_key and here.source != there.source
    inner join boards on there.source = boards.source and there.board = boards.board
    where boards.posting_count > 0 and boards.is_in_settings
    group by here.source, here.board
)

select
    source,
    board,
    boards.source_title,
    boards.kind as feed_kind,
    boards.max_age_days,
    boards.origin,
    boards.is_in_settings,
    boards.first_fetch_at,
    boards.last_fetch_at,
    boards.last_outcome,
    boards.last_detail,
    boards.posting_count,
    boards.usual_count,
    boards.last_trusted_at,
    boards.last_arrival_at,
    successors.answers_at as also_answers_at,
    boards.unreadable_count + coalesce(postings.blank_postings, 0) as unreadable_count,
    coalesce(postings.open_postings, 0) as open_postings,
    boards.is_polled,
    coalesce(boards.lost_at < {{ as_of() }}, false) as is_lost
from boards
left join postings using (source, board)
left join successors using (source, board)
