{{ config(materialized='view') }}

select
    job_key,
    unnest(skills) as skill
from {{ ref('int_jobs') }}
