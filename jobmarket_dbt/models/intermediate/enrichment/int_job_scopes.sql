{{ config(materialized='view') }}

select
    * exclude (roles),
    unnest(list_concat(roles, if(is_watched, ['all', 'watched'], ['all']))) as scope
from {{ ref('int_jobs') }}
