with board_views as (
    select
        posting_key,
        in_view_from,
        coalesce(in_view_to, timestamp 'infinity') as in_view_to
    from {{ ref('int_board_spells') }}
),

-- A posting is in view while any of its boards has it.
views as (
    select
        posting_key,
        min(in_view_from) as in_view_from,
        max(in_view_to) as in_view_to
    from ({{ number_unbroken_times('board_views') }})
    group by posting_key, time_number
),

edits as (
    select
        posting_key,
        content_id,
        batch_at
    from {{ ref('int_posting_states') }}
    qualify content_id is distinct from lag(content_id) over (partition by posting_key order by batch_at)
),

contents as (
    select
        *,
        lead(batch_at, 1, timestamp 'infinity') over (partition by posting_key order by batch_at) as replaced_at
    from edits
)

select
    contents.posting_key,
    contents.content_id,
    contents.batch_at,
    greatest(contents.batch_at, views.in_view_from) as dbt_valid_from,
    nullif(least(contents.replaced_at, views.in_view_to), timestamp 'infinity') as dbt_valid_to
from contents
inner join views
    on
        contents.posting_key = views.posting_key
        and contents.batch_at < views.in_view_to
        and contents.replaced_at > views.in_view_from
