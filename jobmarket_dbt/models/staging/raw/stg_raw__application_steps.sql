select * from {{ source('raw', 'application_steps') }}
