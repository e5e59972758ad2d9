-- Each board's rules and health. The source's checks judge this, and the `boards` mart publishes it.
create or replace table boards as
with dated as (
    select
        *,
        max(observed_at) over (partition by board) as last_fetch_at,
        max(observed_at) filter (where outcome = 'ok') over (partition by board) as last_trusted_at,
        max(observed_at) filter (where is_whole) over (partition by board) as last_whole_at,
        arg_max(batch, observed_at) over () as newest_batch
    from fetches
),

spans as (
    select
        board,
        min(observed_at) as first_fetch_at,
        -- An import's batch is named after its time.
        bool_and(try_cast(batch as timestamptz) is not null) as is_imported,
        max(observed_at) filter (where arrival_count > 0) as last_arrival_at,
        min(observed_at) filter (where observed_at > last_whole_at is not false) as untrusted_since,
        list_median(
            arg_max(posting_count, observed_at, 7) filter (where outcome = 'ok' and observed_at < last_fetch_at)
        ) as usual_count
    from dated
    group by board
)

select
    board_rules.* exclude (origin),
    if(board_rules.origin = 'settings' and not board_rules.is_in_settings and spans.is_imported, 'import', origin)
        as origin,
    spans.first_fetch_at,
    latest.last_fetch_at,
    latest.outcome as last_outcome,
    latest.detail as last_detail,
    latest.posting_count,
    latest.unreadable_count,
    latest.last_trusted_at,
    latest.last_whole_at,
    spans.usual_count,
    if(board_rules.kind = 'log', null, spans.last_arrival_at) as last_arrival_at,
    -- Old threads are no longer asked for. Other boards are, though a retry may have left them out.
    board_rules.is_in_settings
    and (latest.batch = latest.newest_batch or board_rules.kind in ('complete', 'window')) as is_polled,
    rules.lost_at(
        coalesce(latest.last_whole_at, spans.first_fetch_at),
        spans.untrusted_since, latest.last_fetch_at, board_rules.is_in_settings
    ) as lost_at
from board_rules
inner join spans using (board)
inner join dated as latest using (board)
where latest.observed_at = latest.last_fetch_at;
