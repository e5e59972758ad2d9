{% test one_version_at_a_time(model) %}

with versions as (
    select
        posting_key,
        dbt_valid_from,
        dbt_valid_to,
        lead(dbt_valid_from) over (partition by posting_key order by dbt_valid_from) as next_valid_from
    from {{ model }}
)

select *
from versions
where
    dbt_valid_to <= dbt_valid_from
    or next_valid_from < dbt_valid_to
    or (next_valid_from is not null and dbt_valid_to is null)

{% endtest %}
