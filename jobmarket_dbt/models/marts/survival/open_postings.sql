with curves as (
    select
        value,
        age_days,
        survival,
        max(age_days) over (partition by value) as end_days
    from {{ ref('survival_curves') }}
    where dimension in ('all', 'role') and survival > 0
    qualify sum(closures) over (partition by value) >= {{ var('fewest_closures_for_a_chance') }}
),

postings as (
    select
        posting_key,
        job_key,
        role,
        feed_kind,
        repost_count,
        reopening_count,
        coalesce(latest_posted_at > posted_at + interval 1 day, false) as is_redated,
        {{ days_between('opened_at', as_of()) }} as age_days
    from {{ ref('int_read_postings') }}
    where status = 'open'
),

reaches as (
    select distinct
        value,
        end_days
    from curves
),

-- The role's own curve where it reaches far enough. The curves say nothing of feeds and threads.
based as (
    select
        postings.*,
        if(postings.feed_kind = 'complete', coalesce(own.value, overall.value), null) as basis
    from postings
    left join reaches as own on postings.role = own.value and postings.age_days + 7 <= own.end_days
    left join reaches as overall on overall.value = 'all' and postings.age_days + 7 <= overall.end_days
)

select
    based.posting_key,
    based.job_key,
    round(based.age_days, 1) as age_days,
    -- A posting can be a little younger than the curve's first step.
    round(next_week.survival / coalesce(today.survival, if(based.age_days < 1, 1, null)), 3)
        as chance_open_in_7_days,
    if(chance_open_in_7_days is not null, based.basis, null) as chance_basis,
    based.repost_count,
    based.reopening_count,
    based.is_redated,
    based.posting_key in (
        select edits.posting_key from {{ ref('int_edits') }} as edits
        where edits.changes_pay
    ) as has_changed_pay
from based
asof left join curves as today on based.basis = today.value and based.age_days >= today.age_days
asof left join curves as next_week on based.basis = next_week.value and based.age_days + 7 >= next_week.age_days
