with postings as (
    select
        posting_key,
        job_key,
        status,
        is_primary,
        is_watched,
        fits_watch,
        location,
        countries[1] as country,
        first_seen_at,
        opened_at,
        -- The middle of a base range for one role and a full year's work. Other pay would not compare.
        if(
            salary_is_ote or len(roles) > 1 or employment_type in ('part_time', 'internship'),
            null, (annual_min + annual_max) / 2
        ) as annual_pay,
        status = any_value(status) filter (where is_primary) over (partition by job_key) as has_job_status
    from {{ ref('int_read_postings') }}
    where is_job
),

gathered as (
    select
        job_key,
        arg_max(posting_key, rules.merit(postings)) filter (where has_job_status) as posting_key,
        -- For statistics, any posting's pay will do, as long as it is filed under that posting's country.
        arg_max(annual_pay, (has_job_status, rules.merit(postings))) as annual_pay,
        arg_max_null(country, (annual_pay is not null, has_job_status, rules.merit(postings))) as pay_country,
        min(opened_at) as opened_at,
        min(first_seen_at) as first_seen_at,
        count(*) as posting_count,
        list_sort(list(distinct location) filter (where status = 'open' and location is not null)) as open_locations
    from postings
    group by job_key
)

select
    gathered.job_key,
    gathered.posting_key,
    {% for column in [
        'title', 'company', 'company_key', 'url', 'source', 'source_title', 'status', 'closed_at', 'role', 'roles',
        'seniority', 'work_mode', 'countries', 'is_worldwide', 'employment_type', 'offers_visa', 'skills',
        'repost_count', 'is_watched', 'fits_watch', 'is_favourite', 'years_experience', 'required_languages',
        'salary_min', 'salary_max', 'salary_currency', 'salary_period', 'salary_is_ote', 'annual_min', 'annual_max',
        'required_skills'
    ] %}
        shown.{{ column }},
    {% endfor %}
    rules.open_to(shown) as open_to,
    rules.shown_first(shown.location, gathered.open_locations) as locations,
    shown.description_id is not null as has_description,
    gathered.annual_pay,
    gathered.pay_country,
    gathered.opened_at,
    gathered.first_seen_at,
    gathered.posting_count
from gathered
inner join {{ ref('int_read_postings') }} as shown using (posting_key)
