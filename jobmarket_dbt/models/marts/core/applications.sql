select
    postings.job_key,
    steps.stage,
    steps.happened_on,
    steps.note,
    row_number() over (partition by postings.job_key order by steps.position) as step_number
from {{ ref('stg_raw__application_steps') }} as steps
inner join {{ ref('int_read_postings') }} as postings using (posting_key)
where postings.is_job
