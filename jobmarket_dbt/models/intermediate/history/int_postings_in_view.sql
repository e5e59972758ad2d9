{{ config(materialized='view') }}

select
    posting_key,
    content_id,
    {{ tracked_fields() | join(', ') }}
from {{ ref('int_posting_states') }}
where
    next_batch_at is null
    and posting_key in (
        select spells.posting_key from {{ ref('int_board_spells') }} as spells
        where spells.in_view_to is null
    )
