{{ config(materialized='view') }}

select
    changes.source,
    changes.board,
    changes.source_id,
    changes.observed_at,
    changes.is_listed,
    changes.record_hash,
    fetches.batch_at,
    fetches.previous_listing_at,
    concat_ws(':', changes.source, if(boards.shares_ids, null, changes.board), changes.source_id) as posting_key
from {{ ref('stg_archive__listing_changes') }} as changes
inner join {{ ref('stg_archive__boards') }} as boards using (source, board)
inner join {{ ref('int_fetches') }} as fetches using (source, board, observed_at)
where boards.kind != 'log'
