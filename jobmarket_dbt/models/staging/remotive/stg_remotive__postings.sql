with records as (
    {{ parsed_records('remotive', {
        'title': 'varchar', 'company_name': 'varchar', 'url': 'varchar', 'category': 'varchar',
        'candidate_required_location': 'varchar', 'job_type': 'varchar', 'salary': 'varchar',
        'description': 'varchar', 'publication_date': 'varchar'
    }, paths={
        'location': 'candidate_required_location', 'department': 'category', 'stated_employment_type': 'job_type',
        'stated_pay': 'salary', 'description_html': 'description'
    }) }}
),

priced as (
    select
        *,
        -- A dollar sign alone is the US dollar here, even for a job in Mexico.
        regexp_matches(job.salary, '(^|[^A-Za-z])[$]')
        and not regexp_matches(job.salary, '(?i)(USD|CAD|AUD|NZD|SGD|HKD|MXN|ARS|CLP|COP)\b') as is_in_us_dollars
    from records
)

select
    record_hash,
    load_id,
    stated,
    job.title,
    job.company_name as company,
    job.url,
    job.candidate_required_location as location,
    job.category as department,
    'remote' as workplace_type,
    job.job_type as stated_employment_type,
    {{ pay_in_words("job.salary || if(is_in_us_dollars, ' (USD)', '')") }} as stated_pay,
    job.description as description_html,
    {{ iso_time('job.publication_date') }} as posted_at
from priced
