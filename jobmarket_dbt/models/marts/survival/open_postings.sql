with postings as (
    select
        posting_key,
        job_key,
        repost_count,
        reopening_count,
        coalesce(latest_posted_at > posted_at + interval 1 day, false) as is_redated,
        {{ days_between('opened_at', as_of()) }} as age_days
    from {{ ref('int_read_postings') }}
    where status = 'open'
),

forecasts as (
    select * from {{ ref('int_forecasts') }}
    where weeks_ago = 0
)

select
    posting_key,
    postings.job_key,
    round(postings.age_days, 1) as age_days,
    forecasts.chance as chance_open_in_7_days,
    forecasts.basis as chance_basis,
    postings.repost_count,
    postings.reopening_count,
    postings.is_redated,
    posting_key in (
        select edits.posting_key from {{ ref('int_edits') }} as edits
        where edits.changes_pay
    ) as has_changed_pay
from postings
left join forecasts using (posting_key)
