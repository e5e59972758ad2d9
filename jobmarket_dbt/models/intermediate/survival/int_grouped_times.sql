{{ config(materialized='view') }}

{% for dimension in [
    'all', 'role', 'core_role', 'title', 'title_family', 'seniority', 'company', 'country', 'work_mode'
] %}
    {% set value = "'all'" if dimension == 'all' else dimension %}
    select
        '{{ dimension }}' as dimension,
        {{ value }} as value,
        posting_key,
        entry_days,
        exit_days,
        has_closed,
        weight,
        is_first_period,
        company_key
    from {{ ref('int_times_at_risk') }}
    where {{ value }} is not null
    {% if not loop.last %}union all{% endif %}
{% endfor %}
