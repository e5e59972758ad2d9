{{ config(materialized='view') }}

-- The row is chosen by its id alone, so that long texts stream past and are never sorted or grouped.
select
    description_id,
    description
from {{ ref('int_descriptions') }}
where rowid in (
    select min(candidates.rowid) from {{ ref('int_descriptions') }} as candidates
    group by candidates.description_id
)
