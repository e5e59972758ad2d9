with records as (
    {{ parsed_records('himalayas', {
        'title': 'varchar', 'companyName': 'varchar', 'guid': 'varchar', 'applicationLink': 'varchar',
        'locationRestrictions': ['varchar'], 'timezoneRestrictions': ['varchar'], 'employmentType': 'varchar',
        'minSalary': 'double', 'maxSalary': 'double', 'currency': 'varchar', 'salaryPeriod': 'varchar',
        'description': 'varchar', 'pubDate': 'double', 'expiryDate': 'double'
    }, paths={
        'location': 'locationRestrictions', 'stated_countries': 'locationRestrictions',
        'stated_employment_type': 'employmentType', 'stated_pay': 'minSalary maxSalary',
        'description_html': 'description', 'expires_at': 'expiryDate'
    }) }}
)

select
    record_hash,
    load_id,
    stated,
    job.title,
    job.companyname as company,
    -- The guid is the posting's page on Himalayas, which its terms ask to be linked.
    if(job.guid like 'http%', job.guid, job.applicationlink) as url,
    case
        when len(job.locationrestrictions) = 0 and len(job.timezonerestrictions) not between 1 and 23 then 'Worldwide'
        else {{ joined('job.locationrestrictions') }}
    end as location,
    {{ joined('job.locationrestrictions') }} as stated_countries,
    'remote' as workplace_type,
    job.employmenttype as stated_employment_type,
    case
        -- The period is sent even where there is no pay.
        when coalesce(job.minsalary, job.maxsalary) is not null or job.salaryperiod is not null
            then {{ stated_pay('[' ~ pay_range(
                'job.minsalary', 'job.maxsalary', 'job.currency', 'job.salaryperiod'
            ) ~ ']') }}
    end as stated_pay,
    job.description as description_html,
    {{ epoch_time('job.pubdate') }} as posted_at,
    {{ epoch_time('job.expirydate') }} as expires_at
from records
