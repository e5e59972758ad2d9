with compared as (
    select
        role,
        label
    from {{ ref('roles') }}
    where is_watched or role in ('data_engineer', 'analytics_engineer', 'data_analyst', 'data_scientist', 'software')
),

risk_sets as (
    select * from {{ ref('int_risk_sets') }}
    where dimension = 'role' and value in (select compared.role from compared)
),

closure_ages as (
    select distinct age_days from risk_sets
    where closures > 0
),

-- Each role's risk set just before every age at which any of them had a closure.
aligned as (
    select
        compared.role,
        closure_ages.age_days,
        coalesce(earlier.at_risk_after, 0) as at_risk,
        coalesce(risk_sets.closures, 0) as closures
    from closure_ages
    cross join compared
    asof left join risk_sets as earlier on compared.role = earlier.value and closure_ages.age_days > earlier.age_days
    left join risk_sets on compared.role = risk_sets.value and closure_ages.age_days = risk_sets.age_days
),

terms as (
    select
        one.role,
        other.role as other_role,
        one.closures,
        other.closures as other_closures,
        one.closures + other.closures as closed,
        one.at_risk + other.at_risk as pooled,
        one.at_risk / pooled as share
    from aligned as one
    inner join aligned as other on one.age_days = other.age_days and one.role != other.role
    where one.closures + other.closures > 0
),

log_rank as (
    select
        role,
        other_role,
        sum(closures) as closures,
        sum(other_closures) as other_closures,
        sum(closed * share) / sum(closed) as expected_share,
        sum(closures - closed * share)
        / nullif(sqrt(sum(closed * share * (1 - share) * (pooled - closed) / greatest(pooled - 1, 1))), 0) as z
    from terms
    group by all
),

tested as (
    select
        one.role,
        other.role as other_role,
        one.label,
        {{ mid_sentence('other.label') }} as other_label,
        cast(coalesce(log_rank.closures, 0) as integer) as closures,
        cast(coalesce(log_rank.other_closures, 0) as integer) as other_closures,
        log_rank.z,
        -- Schoenfeld: enough to show, 4 times in 5, that one role closes 1.5 times as fast as the other.
        least(greatest(coalesce(log_rank.expected_share, 0.5), 0.1), 0.9) as share,
        cast(ceil(pow((1.959964 + 0.841621) / ln(1.5), 2) / share / (1 - share)) as integer) as closures_needed,
        if(log_rank.z is not null, {{ two_sided_p('log_rank.z') }}, null) as p_value
    from compared as one
    inner join compared as other on one.role != other.role
    left join log_rank on one.role = log_rank.role and other.role = log_rank.other_role
)

select
    role,
    other_role,
    closures,
    other_closures,
    closures_needed,
    round(z * z, 6) as chi_square,
    round(p_value, 6) as p_value,
    case
        when least(closures, other_closures) >= {{ var('fewest_closures') }} and p_value < 0.05
            then format('{} postings close {} than {} postings.', label, if(z > 0, 'sooner', 'later'), other_label)
        when
            least(closures, other_closures) < {{ var('fewest_closures') }}
            or closures + other_closures < closures_needed
            then format(
                'Too few closures to tell: {} and {} so far. It takes about {} between them.',
                closures, other_closures, closures_needed
            )
        else format(
            'No clear difference in how long {} and {} postings stay open.', {{ mid_sentence('label') }}, other_label
        )
    end as finding
from tested
