select
    unnest(map_keys(skill_categories)) as skill,
    unnest(map_values(skill_categories)) as category
from {{ ref('stg_raw__settings') }}
