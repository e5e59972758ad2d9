with changes as (
    select * from {{ ref('stg_archive__listing_changes') }}
    where source = 'hackernews'
)

select
    stories.id,
    stories.story_type,
    stories.title,
    stories.author,
    stories.url,
    stories.score,
    stories.posted_at
from {{ ref('int_stories') }} as stories
inner join changes using (record_hash)
-- By id, since the list of job stories may have been the first to store the record.
where
    changes.source_id in (
        select logged.source_id from changes as logged
        where logged.board = 'stories'
    )
qualify row_number() over (partition by stories.id order by changes.observed_at desc, changes.board asc) = 1
