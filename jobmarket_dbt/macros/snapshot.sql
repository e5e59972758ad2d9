{# The snapshot's time is the newest batch's last observation, never the clock. #}
{% macro duckdb__snapshot_get_time() -%}
    (select max(batch_at) from {{ ref('int_fetches') }})
{%- endmacro %}


{#
    dbt has just taken the snapshot one step, which is right if one batch had arrived since the last.
    After several, or one out of order, the rows are written again in one pass.
#}
{% macro replay_unless_in_step() -%}
    {%- set batches, replayed = ref('int_batches'), ref('int_replayed_versions') -%}
    {#- Named here too, since dbt does not see the clock's reference when it parses. -#}
    {%- do ref('int_fetches') -%}
    {%- set position = this.schema ~ '.snapshot_position' -%}
    {%- if execute -%}
        {%- do run_query('create table if not exists ' ~ position ~ ' (evidence hugeint)') -%}
        {%- set in_step_query -%}
            select case
                when exists (from {{ position }})
                    then exists (
                        from (from {{ batches }} order by batch_at desc limit 2)
                        inner join {{ position }} using (evidence)
                    )
                else (select count(*) from {{ batches }}) <= 1
            end
        {%- endset -%}
        {%- if not run_query(in_step_query)[0][0] %}
            delete from {{ this }};
            insert into {{ this }} by name
            select
                *,
                dbt_valid_from as dbt_updated_at,
                {{ snapshot_hash_arguments(['posting_key', 'dbt_valid_from']) }} as dbt_scd_id
            from {{ replayed }};
        {%- endif %}
        delete from {{ position }};
        insert into {{ position }} select evidence from {{ batches }} order by batch_at desc limit 1;
    {%- endif -%}
{%- endmacro %}
