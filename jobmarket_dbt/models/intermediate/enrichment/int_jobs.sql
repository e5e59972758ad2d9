with postings as (
    select
        posting_key,
        job_key,
        status,
        is_primary,
        is_watched,
        fits_watch,
        location,
        first_seen_at,
        opened_at,
        salary_currency is not null as has_pay,
        -- The middle of a base range for one role and a full year's work. Other pay would not compare.
        if(
            salary_is_ote or len(roles) > 1 or employment_type in ('part_time', 'internship'),
            null, (annual_min + annual_max) / 2
        ) as annual_pay,
        -- Of the postings that stand as the primary one does, the user is shown one that fits the watch.
        (
            status = any_value(status) filter (where is_primary) over (partition by job_key),
            is_watched, fits_watch, is_primary, posting_key
        ) as merit
    from {{ ref('int_read_postings') }}
    where is_job
),

gathered as (
    select
        job_key,
        arg_max(posting_key, merit) as posting_key,
        arg_max(posting_key, (has_pay, merit)) as pay_posting_key,
        arg_max(annual_pay, merit) as annual_pay,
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
        'repost_count', 'is_watched', 'fits_watch', 'is_favourite'
    ] %}
        shown.{{ column }},
    {% endfor %}
    coalesce(gathered.open_locations, list_filter([shown.location], lambda place: place is not null)) as locations,
    shown.description_id is not null as has_description,
    {% for column in [
        'salary_min', 'salary_max', 'salary_currency', 'salary_period', 'salary_is_ote', 'annual_min', 'annual_max'
    ] %}
        paid.{{ column }},
    {% endfor %}
    gathered.annual_pay,
    paid.countries[1] as pay_country,
    gathered.opened_at,
    gathered.first_seen_at,
    gathered.posting_count
from gathered
inner join {{ ref('int_read_postings') }} as shown using (posting_key)
inner join {{ ref('int_read_postings') }} as paid on gathered.pay_posting_key = paid.posting_key
