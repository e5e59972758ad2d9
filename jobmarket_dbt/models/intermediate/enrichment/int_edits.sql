with edited as (
    select * from {{ ref('postings_snapshot') }}
    where posting_key in (
        select versions.posting_key from {{ ref('postings_snapshot') }} as versions
        group by versions.posting_key
        having count(*) > 1
    )
),

versions as (
    select
        edited.*,
        case
            when facts.pay.minimum = facts.pay.maximum then {{ amount('facts.pay.minimum') }}
            when facts.pay.minimum is null then 'up to ' || {{ amount('facts.pay.maximum') }}
            when facts.pay.maximum is null then 'from ' || {{ amount('facts.pay.minimum') }}
            else {{ amount('facts.pay.minimum') }} || ' to ' || {{ amount('facts.pay.maximum') }}
        end || concat(' ' || facts.pay.currency, ' per ' || facts.pay.period) as pay
    from edited
    inner join {{ ref('int_facts') }} as facts on edited.content_id = facts.content_id
)

select
    posting_key,
    dbt_valid_from as edited_at,
    -- Pay that is first stated, or no longer, is an edit but no change of pay.
    coalesce(pay != lag(pay) over by_time, false) as changes_pay,
    lag(pay) over by_time as old_pay,
    pay as new_pay,
    concat_ws(
        '; ',
        {% for field in ['title', 'location'] %}
            if(
                {{ field }} is distinct from lag({{ field }}) over by_time,
                concat('{{ field }} "', lag({{ field }}) over by_time, '" became "', {{ field }}, '"'),
                null
            ),
        {% endfor %}
        if(description_id is distinct from lag(description_id) over by_time, 'description', null),
        if(stated_pay is distinct from lag(stated_pay) over by_time, 'pay fields', null)
    ) as changes
from versions
window by_time as (partition by posting_key order by dbt_valid_from)
qualify content_id != lag(content_id) over by_time
