select * from {{ source('raw', 'profile') }}
