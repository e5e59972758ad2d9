{{ config(materialized='view') }}

-- Most versions have the posting's latest description, which would double the published copy.
with versions as (
    select
        *,
        nullif(
            description_id, arg_max_null(description_id, dbt_valid_from) over (partition by posting_key)
        ) as past_description_id
    from {{ ref('postings_snapshot') }}
)

select
    versions.posting_key,
    versions.dbt_valid_from as valid_from,
    versions.dbt_valid_to as valid_to,
    {% for field in tracked_fields() %}
        versions.{{ field }},
    {% endfor %}
    descriptions.description as past_description
from {{ ref('int_description_texts') }} as descriptions
right join versions on descriptions.description_id = versions.past_description_id
