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
        if(spells.missed_at <= periods.observed_to, spells.missed_at, null) as missed_at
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
        postings.role,
        postings.title_key,
        postings.title,
        postings.seniority,
        postings.company,
        postings.countries[1] as country,
        postings.work_mode
    from observed
    inner join {{ ref('int_read_postings') }} as postings using (posting_key)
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
    aged.role,
    titles.title,
    aged.seniority,
    aged.company,
    aged.country,
    aged.work_mode
from aged
left join titles using (title_key)
where aged.left_at > aged.entered_at
