{{ config(materialized='view') }}

select
    versions.posting_key,
    versions.dbt_valid_from as valid_from,
    versions.dbt_valid_to as valid_to,
    {% for field in tracked_fields() if field != 'description_id' %}
        versions.{{ field }},
    {% endfor %}
    descriptions.description
from {{ ref('postings_snapshot') }} as versions
left join {{ ref('int_description_texts') }} as descriptions using (description_id)
