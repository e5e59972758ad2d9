-- The jobs that the page carries.
-- $1: the related roles. $2: the moment after which a job is new. $3: how many to take beyond the user's own.
create temporary table chosen_jobs as
with first_listings as (
    select
        source,
        board,
        min(observed_at) as first_listing_at
    from fetches
    where outcome != 'failed'
    group by all
),

-- What a board had when it was first read is no news, unless it says that it is recent. Nor is an old thread's post.
-- But a feed of the newest postings can drop one within hours, which leaves its status unknown.
new_jobs as (
    select jobs.job_key
    from jobs
    inner join postings using (posting_key)
    inner join first_listings on postings.source = first_listings.source and postings.board = first_listings.board
    where
        jobs.first_seen_at > $2::timestamp
        and (jobs.status = 'open' or (jobs.status = 'unknown' and jobs.opened_at > $2::timestamp))
        and (jobs.first_seen_at > first_listing_at or postings.posted_at > $2::timestamp)
),

judged as (
    select
        job_key,
        status,
        opened_at,
        locations,
        fit,
        fit_reason,
        matched_skills,
        is_favourite,
        mark,
        is_watched,
        not is_watched and fits_watch and list_has_any(roles, $1::varchar[]) as is_related,
        new_jobs.job_key is not null as is_new,
        status = 'open' or is_new as is_live,
        mark is not null or (is_watched and is_live) as is_own
    from jobs
    left join marks using (job_key)
    left join new_jobs using (job_key)
    where mark is distinct from 'hidden'
)

select
    *,
    row_number() over (order by {best_first}) as rank  -- noqa: PRS
from judged
qualify
    is_own
    or row_number() over (
        order by is_own asc, is_live desc, is_watched desc, is_related desc, opened_at desc, job_key asc
    ) <= $3
