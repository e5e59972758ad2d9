with records as (
    {{ parsed_records('remoteok', {
        'position': 'varchar', 'company': 'varchar', 'url': 'varchar', 'location': 'varchar',
        'description': 'varchar', 'epoch': 'double', 'date': 'varchar',
        'salary_min': 'double', 'salary_max': 'double'
    }, paths={
        'location': 'location', 'stated_pay': 'salary_min salary_max', 'description_html': 'description'
    }) }}
)

select
    record_hash,
    load_id,
    stated,
    job.position as title,
    job.company,
    job.url,
    job.location,
    'remote' as workplace_type,
    case
        when coalesce(job.salary_min, job.salary_max) is not null
            then {{ stated_pay('[' ~ pay_range('job.salary_min', 'job.salary_max') ~ ']') }}
    end as stated_pay,
    mend_encoding(job.description) as description_html,
    coalesce({{ epoch_time('job.epoch') }}, {{ iso_time('job.date') }}) as posted_at
from records
