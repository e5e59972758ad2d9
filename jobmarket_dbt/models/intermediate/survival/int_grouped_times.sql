{{ config(materialized='view') }}

{% for dimension in ['all', 'role', 'title', 'seniority', 'company', 'country', 'work_mode'] %}
    {% set value = "'all'" if dimension == 'all' else dimension %}
    select
        '{{ dimension }}' as dimension,
        {{ value }} as value,
        posting_key,
        entry_days,
        exit_days,
        has_closed
    from {{ ref('int_times_at_risk') }}
    where {{ value }} is not null
    {% if not loop.last %}union all{% endif %}
{% endfor %}
