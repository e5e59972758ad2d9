{{ config(materialized='incremental', incremental_strategy='append') }}

select *
from {{ ref('stg_hackernews__stories') }}
where load_id > {{ last_load_id() }}
