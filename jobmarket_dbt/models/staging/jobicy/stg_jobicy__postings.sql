with records as (
    {{ parsed_records('jobicy', {
        'jobTitle': 'varchar', 'companyName': 'varchar', 'url': 'varchar', 'jobGeo': 'varchar',
        'jobIndustry': ['varchar'], 'jobType': ['varchar'], 'jobDescription': 'varchar', 'pubDate': 'varchar',
        'salaryMin': 'double', 'salaryMax': 'double', 'salaryCurrency': 'varchar', 'salaryPeriod': 'varchar',
        'annualSalaryMin': 'double', 'annualSalaryMax': 'double'
    }, paths={
        'location': 'jobGeo', 'department': 'jobIndustry', 'stated_employment_type': 'jobType',
        'stated_pay': 'salaryMin salaryMax', 'description_html': 'jobDescription'
    }) }}
)

select
    record_hash,
    load_id,
    stated,
    job.jobtitle as title,
    job.companyname as company,
    job.url,
    job.jobgeo as location,
    {{ joined('job.jobindustry') }} as department,
    'remote' as workplace_type,
    job.jobtype[1] as stated_employment_type,
    case
        when coalesce(job.salarymin, job.salarymax) is not null
            then {{ stated_pay('[' ~ pay_range(
                'job.salarymin', 'job.salarymax', 'job.salarycurrency', 'job.salaryperiod'
            ) ~ ']') }}
        -- The names that these had in 2024.
        when coalesce(job.annualsalarymin, job.annualsalarymax) is not null
            then {{ stated_pay('[' ~ pay_range(
                'job.annualsalarymin', 'job.annualsalarymax', 'job.salarycurrency', "'yearly'"
            ) ~ ']') }}
    end as stated_pay,
    job.jobdescription as description_html,
    {{ iso_time('job.pubdate') }} as posted_at
from records
