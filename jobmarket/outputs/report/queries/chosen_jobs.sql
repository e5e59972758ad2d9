-- The jobs that the page carries.
-- $1: the related roles. $2: the moment after which a job is new. $3: how many to take beyond the user's own.
create temporary table chosen_jobs as
with judged as (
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
        -- A feed of the newest postings can drop one within hours. An old thread's post is no news.
        coalesce(
            first_seen_at > $2::timestamp
            and (status = 'open' or (status = 'unknown' and opened_at > $2::timestamp)),
            false
        ) as is_new,
        status = 'open' or is_new as is_live,
        mark is not null or (is_watched and is_live) as is_own
    from jobs
    left join marks using (job_key)
    where mark is distinct from 'hidden'
)

select
    *,
    row_number() over (order by {best_first}) as rank
from judged
qualify
    is_own
    or row_number() over (
        order by is_own asc, is_live desc, is_watched desc, is_related desc, opened_at desc, job_key asc
    ) <= $3
