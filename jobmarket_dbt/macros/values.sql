{# A date in ISO 8601, as UTC. One that no posting could have is null. #}
{% macro iso_time(text) -%}
    {{ plausible_time('try(cast(cast(' ~ text ~ ' as timestamptz) as timestamp))') }}
{%- endmacro %}


{% macro epoch_time(seconds) -%}
    {{ plausible_time('try(make_timestamp(cast(' ~ seconds ~ ' * 1000000 as bigint)))') }}
{%- endmacro %}


{% macro plausible_time(time) -%}
    case when {{ time }} between timestamp '1995-01-01' and timestamp '2200-01-01' then {{ time }} end
{%- endmacro %}


{# Take off one layer of entity escaping, from markup that was sent as text. #}
{% macro unescape_markup(text) -%}
    replace(replace(replace(replace(replace(
        {{ text }}, '&lt;', '<'), '&gt;', '>'), '&quot;', '"'), '&#39;', ''''), '&amp;', '&')
{%- endmacro %}


{# Sorted, so that a change of order alone makes no version. #}
{% macro joined(items) -%}
    array_to_string(list_sort(list_distinct({{ items }})), ' | ')
{%- endmacro %}


{# One entry of `stated_pay`, which is a JSON list of these. Sources write 0 for a bound that is not set. #}
{% macro pay_range(minimum, maximum, currency='null', period='null', label='null') -%}
    {
        'min': nullif({{ minimum }}, 0), 'max': nullif({{ maximum }}, 0),
        'currency': {{ currency }}, 'period': {{ period }}, 'label': {{ label }}
    }
{%- endmacro %}


{# Null where the answer left the ranges out, and empty where it says that there are none. #}
{% macro stated_pay(ranges) -%}
    regexp_replace(
        to_json(list_filter({{ ranges }}, lambda pay: coalesce(pay.min, pay.max) is not null)), '^\[\]$', ''
    )
{%- endmacro %}


{# `stated_pay` for a source that gives pay as free text. Null stays null, and blank text is empty. #}
{% macro pay_in_words(text) -%}
    case trim({{ text }}) = ''
        when true then ''
        when false then cast(to_json([{'text': trim({{ text }})}]) as varchar)
    end
{%- endmacro %}


{# A web address without its tracking parameters. Any other scheme, such as javascript:, is dropped.
   `ref` stays, since on many sites it names the job. #}
{% macro clean_url(url) -%}
    case when regexp_full_match(trim({{ url }}), '(?i)https?://[^\x00-\x1f\x7f-\x9f]+') then
        regexp_replace(
            regexp_replace(
                regexp_replace(
                    regexp_replace(trim({{ url }}), '\?', '?&'),
                    '(?i)&(utm_\w+|gh_src|lever-(source|origin)[^=&]*|source|src|trk|refid|trackingid|fbclid|gclid)=[^&#]*',
                    '', 'g'
                ),
                '\?&', '?'
            ),
            '\?(#|$)', '\1'
        )
    end
{%- endmacro %}


{# A number of days with its fraction. dbt.datediff counts only the boundaries crossed. #}
{% macro days_between(earlier, later) -%}
    (epoch({{ later }} - {{ earlier }}) / 86400.0)
{%- endmacro %}


{# "Data engineer" loses its capital, and "ETL developer" keeps its own. #}
{% macro mid_sentence(label) -%}
    if(regexp_matches({{ label }}, '^.[A-Z]'), {{ label }}, lower({{ label }}[1]) || {{ label }}[2:])
{%- endmacro %}
