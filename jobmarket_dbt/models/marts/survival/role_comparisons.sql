{% set fewest = var('fewest_closures') %}
{# With few companies their spread is itself uncertain, so it is pooled with this many that show chance alone. #}
{% set prior_companies = 4 %}
{% set recent_days = 28 %}

with compared as (
    select
        role,
        label
    from {{ ref('roles') }}
    where is_watched or role in ('data_engineer', 'analytics_engineer', 'data_analyst', 'data_scientist', 'software')
),

times as (
    select
        *,
        has_closed and left_at > {{ as_of() }} - to_days({{ recent_days }}) as has_closed_lately
    from {{ ref('int_times_at_risk') }}
    where core_role in (select compared.role from compared)
),

watched as (
    select
        least(max(epoch(observed_to)) / 86400 - min(epoch(started_at) / 86400 + entry_days), {{ recent_days }})
            as days
    from times
),

cells as (
    {{ by_age_band('times', 'company_key, role, has_closed_lately') }}
),

-- One closure is added, so that an age at which none has closed yet still counts.
bands as (
    select
        from_days,
        (sum(closed) + 1) / (sum(job_days) + sum(sum(job_days)) over () / (sum(sum(closed)) over () + 1)) as rate
    from cells
    group by from_days
),

-- What each company's postings of a role did, against what their ages would lead one to expect.
employers as (
    select
        cells.company_key,
        cells.role,
        sum(cells.closed) as closed,
        sum(if(cells.has_closed_lately, cells.closed, 0)) as closed_lately,
        sum(cells.job_days * bands.rate) as expected
    from cells
    inner join bands using (from_days)
    group by all
),

-- Mantel and Haenszel's terms, with a company as the stratum: its own pace cancels out.
terms as (
    select
        one.role,
        other.role as other_role,
        one.closed,
        other.closed as other_closed,
        one.closed_lately + other.closed_lately as closed_lately,
        one.expected / (one.expected + other.expected) as share,
        one.closed * (1 - share) as ahead,
        other.closed * share as behind,
        (one.closed + other.closed) * share * (1 - share) as information
    from employers as one
    inner join employers as other on one.company_key = other.company_key and one.role != other.role
),

pooled as (
    select
        *,
        sum(ahead) over pair as all_ahead,
        sum(behind) over pair as all_behind,
        nullif(sum(information) over pair, 0) as all_information
    from terms
    window pair as (partition by role, other_role)
),

pairs as (
    select
        role,
        other_role,
        all_ahead,
        all_behind,
        all_information,
        count(*) as companies,
        sum(closed) as closures,
        sum(other_closed) as other_closures,
        sum(closed_lately) as closed_lately,
        if(all_information > 0, {{ effective_count('information') }}, 1) - 1 + {{ prior_companies }} as freedom,
        -- How much more the companies differ from the common ratio than chance would make them.
        sum(pow(ahead * all_behind - behind * all_ahead, 2) / greatest(1 - information / all_information, 0.01))
        / nullif(all_ahead * all_behind * all_information, 0) as spread
    from pooled
    group by role, other_role, all_ahead, all_behind, all_information
),

-- The interval holds each ratio that a score test would not reject, so it exists from the first closure on.
tested as (
    select
        *,
        greatest(1 + (spread - 1) * (1 - {{ prior_companies }} / freedom), 1) as dispersion,
        if(all_ahead * all_behind > 0, all_ahead / all_behind, null) as ratio,
        pow(all_ahead - all_behind, 2) / all_information / dispersion as t_squared,
        if(ratio is not null, {{ student_as_z('t_squared', 'freedom') }}, null) as z,
        round(if(z is not null, {{ two_sided_p('z') }}, null), 6) as p_value,
        pow({{ student_95('freedom') }}, 2) * dispersion * all_information / 2 as margin,
        all_ahead * all_behind + margin + sqrt(margin * (margin + 2 * all_ahead * all_behind)) as root,
        pow(all_ahead, 2) / root as ratio_low,
        root / nullif(pow(all_behind, 2), 0) as ratio_high,
        -- Schoenfeld: enough to show, 4 times in 5, that one role closes 1.5 times as fast as the other.
        dispersion / greatest(coalesce(all_information / (closures + other_closures), 0.25), 0.09) as rarity
    from pairs
),

-- Holm's correction. Each pair is here in both orders, and counts once.
ranked as (
    select
        p_value,
        count(*) over (order by p_value desc) as pairs_left
    from tested
    where role < other_role and p_value is not null
),

corrected as (
    select
        one.role,
        one.other_role,
        least(max(ranked.p_value * ranked.pairs_left), 1) as adjusted_p_value
    from tested as one
    inner join ranked on one.p_value >= ranked.p_value
    group by all
),

counted as (
    select
        one.role,
        other.role as other_role,
        one.label,
        {{ mid_sentence('one.label') }} as name,
        {{ mid_sentence('other.label') }} as other_name,
        tested.* exclude (role, other_role, companies, closures, other_closures),
        corrected.adjusted_p_value,
        cast(coalesce(tested.companies, 0) as integer) as companies,
        cast(ceil(round(coalesce(tested.closures, 0), 2)) as integer) as closures,
        cast(ceil(round(coalesce(tested.other_closures, 0), 2)) as integer) as other_closures,
        cast(ceil(pow(({{ normal_95() }} + 0.841621) / ln(1.5), 2) * coalesce(tested.rarity, 4)) as integer)
            as closures_needed
    from compared as one
    inner join compared as other on one.role != other.role
    left join tested on one.role = tested.role and other.role = tested.other_role
    left join corrected on one.role = corrected.role and other.role = corrected.other_role
),

judged as (
    select
        counted.*,
        coalesce(least(closures, other_closures) >= {{ fewest }} and adjusted_p_value < 0.05, false) as differs,
        greatest(
            closures_needed - closures - other_closures,
            (closures + other_closures) * ({{ fewest }} / greatest(least(closures, other_closures), 1) - 1)
        ) as closures_to_go,
        if(not differs and closures_to_go > 0, closures_to_go * watched.days / nullif(closed_lately, 0), null)
            as days_to_go,
        case
            when ratio_low is null then ''
            when ratio_high is null
                then format(' {} postings close at least {:.2f} times as fast.', label, ratio_low)
            when ratio is null then format(' {} postings close at most {:.2f} times as fast.', label, ratio_high)
            else format(' {} postings close between {:.2f} and {:.2f} times as fast.', label, ratio_low, ratio_high)
        end as bounds
    from counted
    cross join watched
)

select
    role,
    other_role,
    closures,
    other_closures,
    closures_needed,
    round(z * z, 6) as chi_square,
    p_value,
    case
        when differs
            then format('{} postings close {} than {} postings.', label, if(ratio > 1, 'sooner', 'later'), other_name)
        when companies = 0 then 'Too few closures to tell: no company has been seen to post both roles yet.'
        when closures_to_go > 0
            then format('Too few closures to tell: {} and {} so far.', closures, other_closures)
        when p_value < 0.05
            then format(
                'No clear difference between {} and {} postings: among this many pairs of roles, it may be chance.',
                name, other_name
            )
        else format('No clear difference in how long {} and {} postings stay open.', name, other_name)
    end || if(differs, '', bounds) as finding,
    companies,
    round(ratio, 4) as rate_ratio,
    round(ratio_low, 4) as rate_ratio_low,
    round(ratio_high, 4) as rate_ratio_high,
    round(adjusted_p_value, 6) as adjusted_p_value,
    cast(ceil(round(days_to_go, 3)) as integer) as days_to_go
from judged
