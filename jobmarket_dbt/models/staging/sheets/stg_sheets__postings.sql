with records as (
    {{ parsed_records('sheets', {
        'title': 'varchar', 'company': 'varchar', 'url': 'varchar', 'location': 'varchar', 'country': 'varchar',
        'work_mode': 'varchar', 'job_type': 'varchar', 'pay': 'json', 'description_html': 'varchar',
        'posted_at': 'varchar', 'expires_at': 'varchar'
    }, paths={
        'expires_at': 'expires_at'
    }) }}
)

select
    record_hash,
    load_id,
    stated,
    job.title,
    job.company,
    job.url,
    job.location,
    job.country as stated_countries,
    job.work_mode as workplace_type,
    job.job_type as stated_employment_type,
    regexp_replace(job.pay, '^\[\]$', '') as stated_pay,
    job.description_html,
    {{ iso_time('job.posted_at') }} as posted_at,
    {{ iso_time('job.expires_at') }} as expires_at
from records
