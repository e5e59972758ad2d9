{{ config(materialized='incremental', incremental_strategy='append') }}

with staged as (
    {{ new_staged_records() }}
)

select
    record_hash,
    load_id,
    {% for field in [
        'title', 'company', 'location', 'other_locations', 'stated_countries', 'department',
        'workplace_type', 'stated_employment_type'
    ] %}
        clean_line({{ field }}) as {{ field }},
    {% endfor %}
    {{ clean_url('url') }} as url,
    stated_pay,
    posted_at,
    expires_at,
    {{ dbt.hash('description_html') }} as markup_id
from staged
