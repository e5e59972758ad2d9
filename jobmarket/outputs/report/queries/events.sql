-- $1: the postings. $2: how many of the newest events to take of each.
select
    posting_key,
    happened_at,
    event,
    detail,
    count(*) over (partition by posting_key) as events
from posting_events
where posting_key in (select unnest($1::varchar[]))
qualify row_number() over (partition by posting_key order by happened_at desc, event asc) <= $2
order by posting_key, happened_at, event != 'first_seen', event
