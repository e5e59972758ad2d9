{# A few rows prove nothing about a rate, so below `fewest_rows` it passes. #}
{% test share_is_at_least(model, condition, share, among='true', fewest_rows=200) %}

select count(*) as row_count, count(*) filter (where {{ condition }}) / count(*) as share
from {{ model }}
where {{ among }}
having row_count >= {{ fewest_rows }} and share < {{ share }}

{% endtest %}
