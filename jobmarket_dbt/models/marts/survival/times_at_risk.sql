{{ config(materialized='view') }}

select
    posting_key,
    entry_days,
    exit_days,
    has_closed,
    cast(weight as double) as weight,
    company_key
from {{ ref('int_times_at_risk') }}
