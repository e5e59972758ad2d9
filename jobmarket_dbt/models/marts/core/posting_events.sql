{{ config(materialized='view') }}

select
    posting_key,
    first_seen_at as happened_at,
    case when spell_number = 1 then 'first_seen' when is_reopening then 'reopened' else 'seen_again' end as event,
    cast(null as varchar) as detail
from {{ ref('int_spells') }}

union all

select
    posting_key,
    ended_at as happened_at,
    end_reason as event,
    null as detail
from {{ ref('int_spells') }}
where ended_at is not null

union all

select
    posting_key,
    edited_at as happened_at,
    'pay_changed' as event,
    old_pay || ' became ' || new_pay as detail
from {{ ref('int_edits') }}
where changes_pay

union all

select
    posting_key,
    edited_at as happened_at,
    'edited' as event,
    nullif(changes, '') as detail
from {{ ref('int_edits') }}
where not (changes_pay and changes = 'pay fields')
