{{ config(materialized='view') }}

select
    posting_key,
    entry_days,
    exit_days,
    has_closed
from {{ ref('int_times_at_risk') }}
