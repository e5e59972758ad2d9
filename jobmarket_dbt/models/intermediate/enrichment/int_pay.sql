with rates as (
    select * from {{ ref('stg_raw__exchange_rates') }}
),

stated as (
    select
        postings.posting_key,
        facts.pay.minimum as salary_min,
        facts.pay.maximum as salary_max,
        facts.pay.currency as salary_currency,
        facts.pay.period as salary_period,
        facts.pay.origin as salary_origin,
        facts.pay.words as salary_words,
        facts.pay.is_ote as salary_is_ote,
        settings.currency as home_currency,
        settings.exchange_rates[facts.pay.currency] as own_rate,
        case facts.pay.period
            when 'hour' then 2080 when 'day' then 260 when 'week' then 52 when 'month' then 12 when 'year' then 1
        end as periods_a_year,
        -- The bank's history ends where the installed package does. Later postings take its last day.
        least(
            cast(coalesce(postings.posted_at, postings.first_seen_at) as date),
            (select max(rates.rate_date) from rates)
        ) as wanted_date
    from {{ ref('int_postings') }} as postings
    inner join {{ ref('int_facts') }} as facts using (content_id)
    cross join {{ ref('stg_raw__settings') }} as settings
    where facts.pay is not null
),

cross_rates as (
    select
        rates.rate_date,
        rates.currency,
        rates.per_euro / home.per_euro as per_home_unit
    from rates
    inner join rates as home using (rate_date)
    where
        home.currency = (select settings.currency from {{ ref('stg_raw__settings') }} as settings)
        and rates.rate_date >= (select min(stated.wanted_date) - 7 from stated)
),

-- Weekends and holidays have no rate. A currency that the bank has dropped gets none at all.
dated as (
    select
        stated.*,
        if(cross_rates.rate_date >= stated.wanted_date - 7, cross_rates.per_home_unit, null) as bank_rate,
        cross_rates.rate_date
    from stated
    asof left join cross_rates
        on stated.salary_currency = cross_rates.currency and stated.wanted_date >= cross_rates.rate_date
),

converted as (
    select
        *,
        periods_a_year / if(salary_currency = home_currency, 1, coalesce(bank_rate, own_rate)) as factor
    from dated
)

select
    posting_key,
    salary_min,
    salary_max,
    salary_currency,
    salary_period,
    salary_origin,
    salary_words,
    salary_is_ote,
    round(salary_min * factor) as annual_min,
    round(salary_max * factor) as annual_max,
    if(salary_currency != home_currency and bank_rate is not null, rate_date, null) as rate_date
from converted
