-- $1: the related roles. $2: the moment after which a job is new. $3: how many to take.
with chosen as (
    select
        job_key,
        mark,
        case
            when is_watched then 'watched'
            when fits_watch and list_has_any(roles, $1::varchar[]) then 'related'
            else 'other'
        end as job_group,
        -- A feed of the newest postings can drop one within hours. An old thread's post is no news.
        coalesce(
            first_seen_at > $2::timestamp
            and (status = 'open' or (status = 'unknown' and opened_at > $2::timestamp)),
            false
        ) as is_new,
        case
            when mark is not null then 0
            when job_group = 'other' then 5
            when status != 'open' and not is_new then 4
            when job_group = 'related' then 3
            when is_new then 1
            else 2
        end as importance
    from jobs
    left join marks using (job_key)
    where mark is distinct from 'hidden'
    order by importance asc, opened_at desc, job_key asc
    limit $3
)

select
    jobs.*,
    chosen.* exclude (job_key),
    open_postings.chance_open_in_7_days,
    open_postings.chance_basis,
    open_postings.is_redated,
    open_postings.has_changed_pay
from chosen
inner join jobs on chosen.job_key = jobs.job_key
left join open_postings on jobs.posting_key = open_postings.posting_key
order by importance asc, opened_at desc, jobs.job_key asc
