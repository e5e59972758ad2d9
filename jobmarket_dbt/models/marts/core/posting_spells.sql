{{ config(materialized='view') }}

select
    posting_key,
    spell_number,
    first_seen_at,
    last_seen_at,
    ended_at,
    end_reason,
    is_reopening
from {{ ref('int_spells') }}
