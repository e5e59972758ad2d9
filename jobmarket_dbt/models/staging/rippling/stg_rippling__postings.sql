-- A record is a job of the list, with its detail if that was read.
with records as (
    {{ parsed_records('rippling', {
        'name': 'varchar', 'url': 'varchar', 'locations': ['varchar'], 'department': {'label': 'varchar'},
        'detail': {
            'companyName': 'varchar', 'createdOn': 'varchar', 'employmentType': {'id': 'varchar'},
            'description': {'company': 'varchar', 'role': 'varchar'},
            'payRangeDetails': [{
                'rangeStart': 'double', 'rangeEnd': 'double', 'currency': 'varchar', 'frequency': 'varchar',
                'location': 'varchar'
            }]
        }
    }, paths={
        'location': 'locations', 'other_locations': 'locations', 'department': 'department.label',
        'stated_employment_type': 'detail.employmentType', 'stated_pay': 'detail.payRangeDetails',
        'description_html': 'detail.description'
    }) }}
)

select
    record_hash,
    load_id,
    stated,
    job.name as title,
    job.detail.companyname as company,
    job.url,
    job.locations[1] as location,
    {{ joined('job.locations[2:]') }} as other_locations,
    job.department.label as department,
    -- The words are in `id`, and the code in `label`.
    job.detail.employmenttype.id as stated_employment_type,
    {{ stated_pay('list_transform(job.detail.payrangedetails, lambda sent: ' ~ pay_range(
        'sent.rangestart', 'sent.rangeend', 'sent.currency', 'sent.frequency', 'sent.location'
    ) ~ ')') }} as stated_pay,
    nullif(concat_ws('<br>', job.detail.description.company, job.detail.description.role), '') as description_html,
    {{ iso_time('job.detail.createdon') }} as posted_at
from records
