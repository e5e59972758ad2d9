{{ config(materialized='view') }}

select * exclude (has_description, pay_country)
from {{ ref('int_jobs') }}
