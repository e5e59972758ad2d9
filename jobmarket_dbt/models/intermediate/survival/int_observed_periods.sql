{{ config(materialized='view') }}

with trusted as (
    select
        source,
        board,
        observed_at,
        observed_at - lag(observed_at) over (partition by source, board order by observed_at)
        > to_days({{ var('longest_gap_days') }}) as follows_gap
    from {{ ref('int_fetches') }}
    inner join {{ ref('stg_archive__boards') }} as boards using (source, board)
    where is_whole and boards.kind = 'complete'
),

numbered as (
    select
        *,
        count(*) filter (where follows_gap) over (partition by source, board order by observed_at) as gap_count
    from trusted
)

select
    source,
    board,
    min(observed_at) as observed_from,
    max(observed_at) as observed_to
from numbered
group by source, board, gap_count
