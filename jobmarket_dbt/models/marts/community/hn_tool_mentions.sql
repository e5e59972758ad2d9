with stories as (
    select
        cast(date_trunc('month', stories.posted_at) as date) as month,
        headlines.skills,
        count(*) over (partition by month) as stories_in_month
    from {{ ref('hn_stories') }} as stories
    inner join {{ ref('int_story_skills') }} as headlines using (title)
    where stories.story_type != 'job' and stories.posted_at is not null
),

mentions as (
    select
        month,
        stories_in_month,
        unnest(skills) as skill
    from stories
)

select
    month,
    skill,
    count(*) as stories,
    stories_in_month
from mentions
group by all
