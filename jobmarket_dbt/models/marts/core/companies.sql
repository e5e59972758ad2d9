select
    company_key,
    any_value(company) as company,
    bool_or(is_favourite) as is_favourite,
    count(*) as jobs,
    count(*) filter (where status = 'open') as open_jobs,
    count(*) filter (where status = 'open' and is_watched) as open_watched_jobs,
    count(*) filter (where is_watched and opened_at > {{ as_of() }} - interval 30 day) as watched_jobs_in_30_days,
    {{ pay_percentile('if(is_watched, annual_pay, null)', 0.5) }} as median_watched_pay
from {{ ref('int_jobs') }}
where company_key is not null
group by company_key
