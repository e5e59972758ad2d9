{{ config(materialized='view') }}

select
    * exclude (roles),
    unnest({{ scopes() }}) as scope
from {{ ref('int_jobs') }}
