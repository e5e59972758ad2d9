{# Adds `time_number`, which a posting's rows share while their times in view touch or overlap. #}
{% macro number_unbroken_times(relation) -%}
    select
        * exclude (follows_gap),
        1 + count_if(follows_gap) over (partition by posting_key order by in_view_from) as time_number
    from (
        select
            *,
            coalesce(in_view_from > max(in_view_to) over (
                partition by posting_key order by in_view_from rows between unbounded preceding and 1 preceding
            ), false) as follows_gap
        from {{ relation }}
    )
{%- endmacro %}
