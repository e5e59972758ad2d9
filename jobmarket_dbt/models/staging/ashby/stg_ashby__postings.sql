{% set address = {'postalAddress': {'addressCountry': 'varchar'}} %}

with records as (
    {{ parsed_records('ashby', {
        'title': 'varchar', 'jobUrl': 'varchar', 'location': 'varchar', 'department': 'varchar',
        'employmentType': 'varchar', 'workplaceType': 'varchar', 'publishedAt': 'varchar',
        'descriptionHtml': 'varchar', 'address': address,
        'secondaryLocations': [{'location': 'varchar', 'address': address}],
        'compensation': {'summaryComponents': [{
            'compensationType': 'varchar', 'interval': 'varchar', 'currencyCode': 'varchar',
            'minValue': 'double', 'maxValue': 'double'
        }]}
    }, paths={
        'location': 'location', 'other_locations': 'secondaryLocations', 'stated_countries': 'address',
        'department': 'department', 'workplace_type': 'workplaceType', 'stated_employment_type': 'employmentType',
        'stated_pay': 'compensation.summaryComponents', 'description_html': 'descriptionHtml'
    }) }}
),

nested as (
    select
        *,
        list_filter(
            job.compensation.summarycomponents, lambda part: part.compensationtype = 'Salary'
        ) as salaries,
        case
            when job.address is not null or job.secondarylocations is not null
                then list_prepend(job.address, list_transform(job.secondarylocations, lambda place: place.address))
        end as addresses
    from records
)

select
    record_hash,
    load_id,
    stated,
    job.title,
    job.joburl as url,
    job.location,
    {{ joined('list_transform(job.secondarylocations, lambda place: place.location)') }} as other_locations,
    {{ joined('list_transform(addresses, lambda address: address.postaladdress.addresscountry)') }}
        as stated_countries,
    job.department,
    -- Not `isRemote`, which is true for hybrid jobs too.
    job.workplacetype as workplace_type,
    job.employmenttype as stated_employment_type,
    {{ stated_pay(
        'list_transform(salaries, lambda pay: '
        ~ pay_range('pay.minvalue', 'pay.maxvalue', 'pay.currencycode', 'pay.interval') ~ ')'
    ) }} as stated_pay,
    job.descriptionhtml as description_html,
    {{ iso_time('job.publishedat') }} as posted_at
from nested
