with records as (
    {{ parsed_records('hackernews', {
        'id': 'bigint', 'type': 'varchar', 'title': 'varchar', 'url': 'varchar', 'text': 'varchar', 'time': 'double'
    }) }}
)

select
    record_hash,
    load_id,
    -- A comment has no title. By custom its first line is a header.
    coalesce(job.title, left(split_part(plain_text(job.text), chr(10), 1), 300)) as title,
    coalesce(nullif(job.url, ''), 'https://news.ycombinator.com/item?id=' || job.id) as url,
    -- Hacker News cuts long links short where they show.
    regexp_replace(job.text, '<a href="([^"]*)"[^>]*>[^<]*\.\.\.</a>', '\1', 'g') as description_html,
    {{ epoch_time('job.time') }} as posted_at
from records
where job.type in ('comment', 'job')
