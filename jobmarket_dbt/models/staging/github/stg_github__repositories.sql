with records as (
    {{ parsed_records('github', {
        'id': 'bigint', 'full_name': 'varchar', 'description': 'varchar', 'stargazers_count': 'integer',
        'forks_count': 'integer', 'open_issues_count': 'integer', 'pushed_at': 'varchar', 'archived': 'boolean'
    }) }}
)

select
    record_hash,
    job.id as repository_id,
    clean_line(job.full_name) as repository,
    clean_line(job.description) as description,
    job.stargazers_count as stars,
    job.forks_count as forks,
    job.open_issues_count as open_issues,
    job.archived as is_archived,
    {{ iso_time('job.pushed_at') }} as pushed_at
from records
