with records as (
    {{ parsed_records('arbeitnow', {
        'title': 'varchar', 'company_name': 'varchar', 'url': 'varchar', 'location': 'varchar',
        'remote': 'boolean', 'job_types': ['varchar'], 'description': 'varchar', 'created_at': 'double'
    }, paths={
        'location': 'location', 'workplace_type': 'remote', 'stated_employment_type': 'job_types',
        'description_html': 'description'
    }) }}
)

select
    record_hash,
    load_id,
    stated,
    job.title,
    job.company_name as company,
    job.url,
    job.location,
    -- Its places are bare towns. This only settles one that is unknown or ambiguous, such as Hanover.
    'Germany' as stated_countries,
    -- False can be hybrid or on site, which only the text tells apart.
    case job.remote when true then 'remote' when false then '' end as workplace_type,
    {{ joined('job.job_types') }} as stated_employment_type,
    if(contains(job.description, '<'), job.description, {{ unescape_markup('job.description') }}) as description_html,
    {{ epoch_time('job.created_at') }} as posted_at
from records
