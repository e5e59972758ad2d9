{# A row lost in a join would otherwise look like a posting that never was. #}
{% test has_every_posting_seen(model) %}

select posting_key from {{ ref('int_board_spells') }}
except
select posting_key from {{ model }}

{% endtest %}
