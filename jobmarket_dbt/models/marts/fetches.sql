select
    source,
    board,
    observed_at,
    outcome,
    posting_count,
    unreadable_count,
    detail
from {{ ref('int_fetches') }}
