{# The end of a title: a name, and perhaps an aside in brackets or after a dash. #}
{% set name_and_aside = '\\s+([^\\p{Ll}\\s(][^()]*?)\\s*(?:(?:\\(|\\s[-–—|]\\s)([^()]*)\\)?)?\\s*$' %}
{% set parts = ['role', 'joint', 'company', 'aside'] %}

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
        coalesce(job.company, job.job_listing_company) as stated_company,
        -- An entry's author is the employer on some boards, and whoever typed it in on others.
        coalesce(stated_company, job.author_name) as named_company,
        regexp_extract(job.title, '(?s)^(.+?):\s+(.+)$', ['company', 'role']) as halves,
        case
            when regexp_matches(job.title, '\s(at|@)\s')
                then regexp_extract(job.title, '^(.+)\s(at|@){{ name_and_aside }}', {{ parts }})
            else regexp_extract(job.title, '^(.+)\s([-–—|]){{ name_and_aside }}', {{ parts }})
        end as ending
    from records
),

titled as (
    select
        *,
        -- Elsewhere a colon is part of the title, as in "Data Engineer: Payments".
        halves.company != '' and (is_we_work_remotely or lower(halves.company) = lower(named_company))
            as starts_with_company,
        case
            when starts_with_company or ending.company = '' then false
            when lower(ending.company) = lower(named_company) then true
            when stated_company != '' then false
            when ending.joint in ('at', '@') then not regexp_matches(ending.company, '(?i)^(home|large|night|scale)$')
            -- After a dash comes a team or a place as often as an employer.
            else regexp_matches(
                ending.company,
                '(?i)\S\s+(inc|llc|llp|ltd|limited|plc|corp|corporation|gmbh|ag|b\.?v|college|university|institute'
                || '|hospital|council|foundation)\.?$|^university of '
            )
        end as ends_with_company,
        ends_with_company and regexp_matches(ending.aside, '(?i),|remote') as ends_with_place
    from entries
)

select
    record_hash,
    load_id,
    stated,
    case
        when starts_with_company then halves.role
        when ends_with_place or (ends_with_company and ending.aside = '') then ending.role
        when ends_with_company then ending.role || ' (' || ending.aside || ')'
        else job.title
    end as title,
    case
        when starts_with_company then halves.company
        when ends_with_company then ending.company
        else named_company
    end as company,
    job.link as url,
    -- We Work Remotely's `state` is the employer's seat, not where the job may be done.
    coalesce(
        job.location, job.job_listing_location, if(ends_with_place, ending.aside, null),
        nullif(job.country, ''), job.region
    ) as location,
    if(is_we_work_remotely, 'remote', null) as workplace_type,
    coalesce(job.type, job.job_listing_job_type) as stated_employment_type,
    {{ pay_in_words('coalesce(job.salary, job.job_listing_salary)') }} as stated_pay,
    coalesce(nullif(job.content, ''), job.summary) as description_html,
    {{ iso_time('coalesce(job.published_iso, job.updated_iso)') }} as posted_at,
    {{ iso_time('job.expired_iso') }} as expires_at
from titled
