-- $1: the jobs. $2: how many postings to take of each.
select
    job_key,
    posting_key,
    source_title,
    location,
    status,
    url,
    reopening_count
from postings
where job_key in (select unnest($1::varchar[]))
qualify
    row_number() over (
        partition by job_key order by is_primary desc, status = 'open' desc, last_seen_at desc, posting_key asc
    ) <= $2
order by job_key asc, status = 'open' desc, last_seen_at desc, posting_key asc
