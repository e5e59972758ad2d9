{{ config(materialized='incremental', incremental_strategy='append') }}

with staged as (
    {{ new_staged_records() }}
),

marked as (
    select
        load_id,
        description_html,
        {{ dbt.hash('description_html') }} as markup_id
    from staged
    where description_html is not null
),

-- A board that re-stamps all its postings sends every description again.
unseen as (
    select
        markup_id,
        load_id,
        plain_text(description_html) as description
    from marked
    {% if is_incremental() %}
        where markup_id not in (select known.markup_id from {{ this }} as known)
    {% endif %}
)

select
    markup_id,
    load_id,
    description,
    case when description = '' then '' else {{ dbt.hash('description') }} end as description_id
from unseen
