with descriptions as (
    select distinct
        markup_id,
        description_id
    from {{ ref('int_descriptions') }}
    union all
    select
        '' as markup_id,
        '' as description_id
),

records as (
    select * from {{ ref('int_records') }}
    left join descriptions using (markup_id)
),

readings as (
    select
        changes.posting_key,
        changes.batch_at,
        -- A field that an answer leaves out keeps its value; one that it sends empty loses it.
        {% for field in tracked_fields() %}
            {% set empty = "timestamp 'infinity'" if field == 'expires_at' else "''" %}
            nullif(last_value(records.{{ field }} ignore nulls) over so_far, {{ empty }}) as {{ field }},
        {% endfor %}
        min(records.posted_at) over so_far as earliest_posted_at,
        max(records.posted_at) over so_far as latest_posted_at,
        lead(changes.batch_at) over so_far as next_batch_at
    from {{ ref('int_posting_changes') }} as changes
    -- A posting whose record cannot be read was still seen, and so has a version.
    left join records using (record_hash)
    where changes.is_listed
    window so_far as (
        partition by changes.posting_key order by changes.observed_at, changes.board rows unbounded preceding
    )
)

select
    *,
    {{ dbt.hash('to_json(row(' ~ tracked_fields() | join(', ') ~ '))') }} as content_id
from readings
where next_batch_at is distinct from batch_at
