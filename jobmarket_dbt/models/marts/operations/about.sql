select
    {{ as_of() }} as as_of,
    (select min(observed_at) from {{ ref('int_fetches') }}) as watching_since,
    currency,
    is_simulated
from {{ ref('stg_raw__settings') }}
