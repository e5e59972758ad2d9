{# The snapshot's time is the newest batch's last observation, never the clock. #}
{% macro duckdb__snapshot_get_time() -%}
    (select max(batch_at) from {{ ref('int_fetches') }})
{%- endmacro %}


{#
    `dbt snapshot` takes one step, which is right if one batch has arrived since the last. After several, or one
    out of order, this writes the rows that a step after each batch would have. Rows that are right are left alone.
    It is the snapshot's post-hook.
#}
{% macro backfill_snapshot() -%}
    {#- dbt does not see the clock's reference when it parses. -#}
    {%- do ref('int_fetches') -%}
    {%- set is_same_version -%}
        kept.posting_key = due.posting_key and kept.content_id = due.content_id
        and kept.dbt_valid_from = due.dbt_valid_from and kept.dbt_valid_to is not distinct from due.dbt_valid_to
    {%- endset %}
    delete from {{ this }} as kept
    where not exists (from {{ ref('int_version_times') }} as due where {{ is_same_version }});

    insert into {{ this }} by name
    select
        posting_key,
        states.content_id,
        {{ tracked_fields() | join(', ') }},
        dbt_valid_from,
        dbt_valid_to,
        dbt_valid_from as dbt_updated_at,
        {{ snapshot_hash_arguments(['posting_key', 'dbt_valid_from']) }} as dbt_scd_id
    from {{ ref('int_posting_states') }} as states
    inner join (
        from {{ ref('int_version_times') }} as due anti join {{ this }} as kept on {{ is_same_version }}
    ) using (posting_key, batch_at)
{%- endmacro %}
