with readings as (
    select * from {{ ref('stg_archive__listing_changes') }}
    where source = 'github' and record_hash is not null
),

fetches as (
    select * from {{ ref('int_fetches') }}
    where source = 'github' and outcome = 'ok'
)

-- An unchanged repository sends no record, so each fetch takes the last one before it.
select
    repositories.* exclude (record_hash),
    cast(fetches.observed_at as date) as day,
    coalesce(skills.skill, boards.company) as skill
from fetches
asof inner join readings on fetches.board = readings.board and fetches.observed_at >= readings.observed_at
inner join {{ ref('stg_github__repositories') }} as repositories on readings.record_hash = repositories.record_hash
inner join {{ ref('stg_archive__boards') }} as boards on fetches.source = boards.source and fetches.board = boards.board
left join {{ ref('skills') }} as skills on lower(boards.company) = lower(skills.skill)
qualify row_number() over (
    partition by repositories.repository_id, day order by fetches.observed_at desc, skills.skill asc
) = 1
