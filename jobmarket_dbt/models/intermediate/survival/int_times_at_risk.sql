with first_spells as (
    select * from {{ ref('int_board_spells') }}
    qualify row_number() over (partition by posting_key order by first_seen_at) = 1
),

-- A closure inside a long gap cannot be dated, so the posting is censored before the gap.
observed as (
    select
        spells.posting_key,
        greatest(spells.first_seen_at, periods.observed_from) as entered_at,
        least(spells.last_seen_at, periods.observed_to) as last_seen_at,
        if(spells.missed_at <= periods.observed_to, spells.missed_at, null) as missed_at,
        periods.observed_to,
        spells.source || ':' || spells.board as board_key
    from first_spells as spells
    inner join {{ ref('int_observed_periods') }} as periods using (source, board)
    where spells.first_seen_at <= periods.observed_to and spells.last_seen_at >= periods.observed_from
),

aged as (
    select
        observed.*,
        postings.opened_at as started_at,
        coalesce(observed.last_seen_at + (observed.missed_at - observed.last_seen_at) / 2, observed.last_seen_at)
            as left_at,
        postings.job_key,
        postings.is_repost,
        coalesce(postings.company_key, observed.board_key) as company_key,
        postings.role,
        postings.is_core_title,
        postings.title_family,
        postings.title_key,
        postings.title,
        postings.seniority,
        postings.company,
        postings.countries[1] as country,
        postings.work_mode
    from observed
    inner join {{ ref('int_read_postings') }} as postings using (posting_key)
    where left_at > observed.entered_at
),

-- A job's postings for several cities share one weight. A repost is a new life, and has a weight of its own.
jobs as (
    select
        job_key,
        greatest(count(distinct posting_key) filter (where not is_repost), 1) as copies
    from aged
    group by job_key
),

firsts as (
    select
        posting_key,
        min(entered_at) as first_entered_at
    from aged
    group by posting_key
),

spellings as (
    select
        title_key,
        title,
        count(*) as uses
    from aged
    group by all
),

-- "Sr. Data Engineer (Berlin)" and "Senior Data Engineer" are one title, shown in its commonest spelling.
titles as (
    select
        title_key,
        arg_min(title, (-uses, length(title), title)) as title
    from spellings
    group by title_key
)

select
    aged.posting_key,
    {{ days_between('aged.started_at', 'aged.entered_at') }} as entry_days,
    {{ days_between('aged.started_at', 'aged.left_at') }} as exit_days,
    aged.missed_at is not null as has_closed,
    -- A decimal, so that sums are exact and do not depend on the order of the rows.
    cast(1 / jobs.copies as decimal(10, 9)) as weight,
    aged.entered_at = firsts.first_entered_at as is_first_period,
    aged.started_at,
    aged.left_at,
    aged.observed_to,
    aged.company_key,
    aged.role,
    if(aged.is_core_title, aged.role, null) as core_role,
    aged.title_family,
    titles.title,
    aged.seniority,
    aged.company,
    aged.country,
    aged.work_mode
from aged
inner join jobs using (job_key)
inner join firsts using (posting_key)
left join titles using (title_key)
