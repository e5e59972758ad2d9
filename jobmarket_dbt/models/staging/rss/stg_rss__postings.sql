-- The job_listing names are those of WordPress's job board plugin.
with records as (
    {{ parsed_records('rss', {
        'site': 'varchar', 'title': 'varchar', 'link': 'varchar', 'summary': 'varchar', 'content': 'varchar',
        'company': 'varchar', 'job_listing_company': 'varchar', 'author_name': 'varchar',
        'location': 'varchar', 'job_listing_location': 'varchar', 'region': 'varchar', 'country': 'varchar',
        'type': 'varchar', 'job_listing_job_type': 'varchar', 'salary': 'varchar', 'job_listing_salary': 'varchar',
        'published_iso': 'varchar', 'updated_iso': 'varchar', 'expired_iso': 'varchar'
    }, paths={
        'expires_at': 'expires_at'
    }) }}
),

entries as (
    select
        *,
        job.site = 'weworkremotely.com' as is_we_work_remotely,
        coalesce(job.company, job.job_listing_company, job.author_name) as named_company,
        regexp_extract(job.title, '(?s)^(.+?):\s+(.+)$', ['company', 'role']) as halves
    from records
),

titled as (
    select
        *,
        -- Elsewhere a colon is part of the title, as in "Data Engineer: Payments".
        halves.company != '' and (is_we_work_remotely or lower(halves.company) = lower(named_company)) as is_split
    from entries
)

select
    record_hash,
    load_id,
    stated,
    if(is_split, halves.role, job.title) as title,
    if(is_split, halves.company, named_company) as company,
    job.link as url,
    -- We Work Remotely's `state` is the employer's seat, not where the job may be done.
    coalesce(job.location, job.job_listing_location, nullif(job.country, ''), job.region) as location,
    if(is_we_work_remotely, 'remote', null) as workplace_type,
    coalesce(job.type, job.job_listing_job_type) as stated_employment_type,
    {{ pay_in_words('coalesce(job.salary, job.job_listing_salary)') }} as stated_pay,
    coalesce(nullif(job.content, ''), job.summary) as description_html,
    {{ iso_time('coalesce(job.published_iso, job.updated_iso)') }} as posted_at,
    {{ iso_time('job.expired_iso') }} as expires_at
from titled
