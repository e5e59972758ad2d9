with records as (
    {{ parsed_records('hackernews', {
        'id': 'bigint', 'type': 'varchar', 'title': 'varchar', 'by': 'varchar', 'url': 'varchar',
        'score': 'integer', 'time': 'double'
    }) }}
)

select
    record_hash,
    load_id,
    job.id,
    job.type as story_type,
    clean_line(job.title) as title,
    job['by'] as author,
    {{ clean_url('job.url') }} as url,
    job.score,
    {{ epoch_time('job.time') }} as posted_at
from records
where job.type != 'comment' and job.id is not null
