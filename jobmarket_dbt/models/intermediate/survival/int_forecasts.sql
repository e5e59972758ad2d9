{% set prior = var('forecast_prior_closures') %}

with weeks as (
    select
        range as weeks_ago,
        {{ as_of() }} - to_days(cast(7 * range as integer)) as made_at
    from range({{ var('forecast_weeks_checked') + 1 }})
),

times as not materialized (
    select
        times.*,
        weeks.*,
        {{ days_between('times.started_at', 'weeks.made_at') }} as age_days
    from {{ ref('int_times_at_risk') }} as times
    cross join weeks
    where times.left_at > weeks.made_at - to_days({{ var('forecast_learns_from_days') }})
),

known as not materialized (
    select
        weeks_ago,
        company_key,
        role,
        weight,
        greatest(times.entry_days, age_days - {{ var('forecast_learns_from_days') }}) as entry_days,
        least(times.exit_days, age_days) as exit_days,
        times.has_closed and left_at <= made_at as has_closed
    from times
    where times.entry_days < age_days
),

cells as (
    {{ by_age_band('known', 'weeks_ago, company_key, role') }}
),

overall as (
    select
        weeks_ago,
        sum(closed) / sum(job_days) as rate
    from cells
    group by weeks_ago
    having round(sum(closed), 2) >= {{ var('fewest_closures_for_a_chance') }}
),

-- A band's, a company's and a role's rate each start from the whole's, and move away as their own closures come.
bands as (
    select
        weeks_ago,
        cells.from_days,
        (sum(cells.closed) + {{ prior }}) / (sum(cells.job_days) + {{ prior }} / any_value(overall.rate)) as rate
    from cells
    inner join overall using (weeks_ago)
    group by weeks_ago, cells.from_days
),

expected as (
    select
        weeks_ago,
        cells.company_key,
        cells.role,
        sum(cells.closed) as closed,
        sum(cells.job_days * bands.rate) as by_age
    from cells
    inner join bands using (weeks_ago, from_days)
    group by all
),

companies as (
    select
        weeks_ago,
        company_key,
        (sum(closed) + {{ prior }}) / (sum(by_age) + {{ prior }}) as pace
    from expected
    group by all
),

roles as (
    select
        weeks_ago,
        expected.role,
        (sum(expected.closed) + {{ prior }}) / (sum(expected.by_age * companies.pace) + {{ prior }}) as pace
    from expected
    inner join companies using (weeks_ago, company_key)
    group by all
    having round(sum(expected.closed), 2) >= {{ var('fewest_closures_for_a_chance') }}
),

rates as (
    select
        weeks_ago,
        {% for band in var('age_bands') %}
            coalesce(any_value(bands.rate) filter (where bands.from_days = {{ band[0] }}), overall.rate)
                as from_day_{{ band[0] }},
        {% endfor %}
        overall.rate
    from overall
    inner join bands using (weeks_ago)
    group by weeks_ago, overall.rate
),

-- Closures say nothing of feeds and threads. A past week counts where its board was watched into its last day.
subjects as (
    select
        0 as weeks_ago,
        posting_key,
        coalesce(company_key, source || ':' || board) as company_key,
        role,
        {{ days_between('opened_at', as_of()) }} as age_days,
        null as weight,
        null as has_stayed
    from {{ ref('int_read_postings') }}
    where status = 'open' and feed_kind = 'complete'
    union all
    select
        weeks_ago,
        posting_key,
        company_key,
        role,
        age_days,
        weight,
        not has_closed or exit_days > age_days + 7 as has_stayed
    from times
    where weeks_ago > 0 and entry_days <= age_days and left_at > made_at and observed_to > made_at + interval 6 day
)

select
    weeks_ago,
    subjects.posting_key,
    round(exp(-coalesce(companies.pace, 1) * coalesce(roles.pace, 1) * (
        {% for band in var('age_bands') %}
            {{ '+' if not loop.first }} rates.from_day_{{ band[0] }}
            * {{ days_in_band('subjects.age_days', 'subjects.age_days + 7', band) }}
        {% endfor %}
    )), 3) as chance,
    if(roles.pace is null, 'all', subjects.role) as basis,
    round(exp(-7 * rates.rate), 3) as constant_chance,
    subjects.weight,
    subjects.has_stayed
from subjects
inner join rates using (weeks_ago)
left join companies using (weeks_ago, company_key)
left join roles using (weeks_ago, role)
