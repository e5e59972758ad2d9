{% test spells_are_in_order(model) %}

select *
from {{ model }}
qualify
    last_seen_at < first_seen_at
    or ended_at < last_seen_at
    or (ended_at is null) != (end_reason is null)
    or lead(first_seen_at) over (partition by posting_key order by spell_number) < ended_at

{% endtest %}
