with records as (
    {{ parsed_records('personio', {
        'name': 'varchar', 'subcompany': 'varchar', 'url': 'varchar', 'office': 'varchar',
        'additionalOffices': ['varchar'], 'department': 'varchar', 'employmentType': 'varchar',
        'schedule': 'varchar', 'createdAt': 'varchar',
        'salaryInformation': {'min': 'double', 'max': 'double', 'currencyCode': 'varchar', 'type': 'varchar'},
        'jobDescriptions': [{'name': 'varchar', 'value': 'varchar'}]
    }, paths={
        'location': 'office', 'other_locations': 'additionalOffices', 'department': 'department',
        'stated_employment_type': 'employmentType schedule', 'stated_pay': 'salaryInformation'
    }) }}
)

select
    record_hash,
    load_id,
    stated,
    job.name as title,
    job.subcompany as company,
    job.url,
    job.office as location,
    {{ joined('list_filter(job.additionaloffices, lambda place: place is distinct from job.office)') }}
        as other_locations,
    job.department,
    -- "Permanent" does not say whether it is full or part time.
    coalesce(nullif(job.employmenttype, 'permanent'), job.schedule, job.employmenttype) as stated_employment_type,
    {{ stated_pay('[' ~ pay_range(
        'job.salaryinformation.min', 'job.salaryinformation.max',
        'job.salaryinformation.currencycode', 'job.salaryinformation.type'
    ) ~ ']') }} as stated_pay,
    -- Not in `paths`: a text that is missing may only be in another language.
    array_to_string(
        list_transform(job.jobdescriptions, lambda part: concat('<h3>', part.name, '</h3>', part.value)), ''
    ) as description_html,
    {{ iso_time('job.createdat') }} as posted_at
from records
