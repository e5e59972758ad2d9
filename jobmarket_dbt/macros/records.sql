{#
    One source's records, each parsed once into the struct `job`. A value of another type becomes null.

    The struct cannot tell a null that was sent from a field that was left out. So `paths` gives, for a column, the
    fields that it is read from, and `stated` lists the columns for which the record has one, or a null above it.
#}
{% macro parsed_records(source_name, shape, paths={}) -%}
    {%- set asked = [] -%}
    {%- for path in (paths.values() | join(' ')).split() %}{% do asked.extend([path, path.split('.')[0]]) %}{% endfor -%}
    select
        record_hash,
        load_id,
        job,
        list_filter([
            {%- for column, fields in paths.items() %}
            if(
                {%- for path in fields.split() %}
                {{ 'or ' if not loop.first }}types[{{ asked.index(path) + 1 }}] is not null
                or types[{{ asked.index(path.split('.')[0]) + 1 }}] = 'NULL'
                {%- endfor %}, '{{ column }}', null
            ),
            {%- endfor %}
        ]::varchar[], lambda name: name is not null) as stated
    from (
        select
            *,
            json_transform(body, '{{ tojson(shape) }}') as job,
            json_type(body, [{% for path in asked %}'$.{{ path }}', {% endfor %}'$']) as types
        from {{ source(source_name, 'records') }}
    )
{%- endmacro %}


{# One of the tables that every source has, over all of them. #}
{% macro from_every_source(table) -%}
    {%- for name in var('posting_sources') + var('other_sources') %}
    select '{{ name }}' as source, * from {{ source(name, table) }}
    {{ 'union all' if not loop.last }}
    {%- endfor %}
{%- endmacro %}


{# The newest load that `this` holds. A literal, so that DuckDB skips old loads without reading their bodies. #}
{% macro last_load_id() -%}
    {{ return(run_query('select coalesce(max(load_id), 0) from ' ~ this)[0][0] if is_incremental() else 0) }}
{%- endmacro %}


{#
    Every source's staging model as one relation, from the first load that `this` has not seen.
    A model need only have the columns that its source can fill.
#}
{% macro new_staged_records() -%}
    {%- set last_load = last_load_id() -%}
    select
        {%- for column in [
            'title', 'company', 'url', 'location', 'other_locations', 'stated_countries', 'department',
            'workplace_type', 'stated_employment_type', 'stated_pay', 'description_html'
        ] %}
        cast(null as {{ dbt.type_string() }}) as {{ column }},
        {%- endfor %}
        cast(null as varchar[]) as stated,
        cast(null as {{ dbt.type_timestamp() }}) as posted_at,
        cast(null as {{ dbt.type_timestamp() }}) as expires_at
    where false
    {%- for name in var('posting_sources') %}
    union all by name
    select * from {{ ref('stg_' ~ name ~ '__postings') }} where load_id > {{ last_load }}
    {%- endfor %}
{%- endmacro %}


{# A column of `new_staged_records`. Null keeps the old value, so one that was sent as null becomes `empty`. #}
{% macro as_stated(value, column, empty="''") -%}
    coalesce({{ value }}, if(list_contains(stated, '{{ column }}'), {{ empty }}, null))
{%- endmacro %}


{# The fields whose change a reader would notice, and so the ones that make a new version. #}
{% macro tracked_fields() -%}
    {{ return([
        'title', 'company', 'url', 'location', 'other_locations', 'stated_countries', 'department',
        'workplace_type', 'stated_employment_type', 'stated_pay', 'expires_at', 'description_id'
    ]) }}
{%- endmacro %}
