{{ config(materialized='view') }}

with facts as (
    select
        batch_at,
        hash(batch_at) as fact
    from {{ ref('int_fetches') }}

    union all

    select
        batch_at,
        hash(posting_key, batch_at, content_id) as fact
    from {{ ref('int_posting_states') }}
    {% for edge in ['in_view_from', 'in_view_to'] %}

        union all

        select
            {{ edge }} as batch_at,
            hash(posting_key, board, {{ edge }}, '{{ edge }}') as fact
        from {{ ref('int_board_spells') }}
        where {{ edge }} is not null
    {% endfor %}
)

select
    batch_at,
    sum(sum(fact)) over (order by batch_at) as evidence
from facts
group by batch_at
