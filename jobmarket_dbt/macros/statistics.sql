{# The two-sided p-value of a z-score, to within 2e-7: Abramowitz and Stegun 7.1.26. DuckDB has no erfc. #}
{% macro two_sided_p(z) -%}
    {%- set t = '(1 / (1 + 0.3275911 * abs(' ~ z ~ ') / sqrt(2)))' -%}
    least(1, exp(-pow({{ z }}, 2) / 2) * {{ t }} * (
        0.254829592 + {{ t }} * (-0.284496736 + {{ t }} * (1.421413741 + {{ t }} * (-1.453152027 + {{ t }} * 1.061405429)))
    ))
{%- endmacro %}


{# The standard errors on each side of a 95% interval. #}
{% macro normal_95() -%}
    1.959964
{%- endmacro %}


{# The same for Student's t, by Wallace's approximation: within 1% from 4 degrees of freedom, and too wide below. #}
{% macro student_95(freedom) -%}
    sqrt({{ freedom }} * (exp(pow({{ normal_95() }} * (8 * {{ freedom }} + 3) / (8 * {{ freedom }} + 1), 2) / {{ freedom }}) - 1))
{%- endmacro %}


{# The z-score that is as rare as a t, by the same approximation. #}
{% macro student_as_z(t_squared, freedom) -%}
    ((8 * {{ freedom }} + 1) / (8 * {{ freedom }} + 3) * sqrt({{ freedom }} * ln(1 + {{ t_squared }} / {{ freedom }})))
{%- endmacro %}


{# How many rows of equal size would be as much evidence as these (Kish). #}
{% macro effective_count(size) -%}
    (pow(sum({{ size }}), 2) / sum(pow({{ size }}, 2)))
{%- endmacro %}


{# A percentile of yearly pay, or null where it would rest on too few jobs. #}
{% macro pay_percentile(pay, fraction) -%}
    if(count({{ pay }}) >= {{ var('fewest_paid_jobs') }}, round(quantile_cont({{ pay }}, {{ fraction }})), null)
{%- endmacro %}


{#
    The newest fetch of any board. Ages count to this, not to the clock, so that a rebuild gives the same rows.
    One that a wrong clock dated in the future is passed over.
#}
{% macro as_of() -%}
    (
        select coalesce(max(observed_at) filter (where observed_at < now() + interval 1 day), min(observed_at))
        from {{ ref('int_fetches') }}
    )
{%- endmacro %}


{# 120000 as "120,000", and 24.5 as "24.50". #}
{% macro amount(number) -%}
    regexp_replace(format('{:,.2f}', {{ number }}), '\.00$', '')
{%- endmacro %}


{# The jobs that pay and demand are counted over. #}
{% macro is_recent_job() -%}
    (status = 'open' or opened_at > {{ as_of() }} - interval 365 day)
{%- endmacro %}


{# The scopes that a posting or a job counts in. #}
{% macro scopes() -%}
    list_concat(roles, if(is_watched, ['all', 'watched'], ['all']))
{%- endmacro %}
