select
    source,
    board,
    observed_at,
    outcome,
    posting_count,
    unreadable_count,
    detail,
    -- An import's batch is named after its time, and a run's after the run.
    try_cast(batch as timestamptz) is not null as is_imported
from {{ ref('int_fetches') }}
