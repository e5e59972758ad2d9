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
        {{ as_stated('clean_line(' ~ field ~ ')', field) }} as {{ field }},
    {% endfor %}
    {{ clean_url('url') }} as url,
    {{ as_stated('stated_pay', 'stated_pay') }} as stated_pay,
    posted_at,
    {{ as_stated('expires_at', 'expires_at', "timestamp 'infinity'") }} as expires_at,
    {{ as_stated(dbt.hash('description_html'), 'description_html') }} as markup_id
from staged
