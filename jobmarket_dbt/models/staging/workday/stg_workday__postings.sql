with records as (
    {{ parsed_records('workday', {
        'title': 'varchar', 'url': 'varchar', 'locationsText': 'varchar', 'remoteType': 'varchar',
        'jobPostingInfo': {
            'externalUrl': 'varchar', 'location': 'varchar', 'additionalLocations': ['varchar'],
            'country': {'descriptor': 'varchar'}, 'remoteType': 'varchar', 'timeType': 'varchar',
            'jobDescription': 'varchar', 'startDate': 'varchar'
        }
    }, paths={
        'other_locations': 'jobPostingInfo.additionalLocations', 'stated_countries': 'jobPostingInfo.country',
        'workplace_type': 'jobPostingInfo.remoteType', 'stated_employment_type': 'jobPostingInfo.timeType'
    }) }}
),

-- A record is a row of the list, with its detail if that was read.
parts as (
    select
        *,
        job.jobpostinginfo as detail,
        if(regexp_full_match(job.locationstext, '(?i)\d+ locations'), null, job.locationstext) as only_location
    from records
)

select
    record_hash,
    load_id,
    stated,
    job.title,
    coalesce(detail.externalurl, job.url) as url,
    coalesce(detail.location, only_location) as location,
    case
        when detail.additionallocations is not null then {{ joined('detail.additionallocations') }}
        when only_location is not null then ''
    end as other_locations,
    detail.country.descriptor as stated_countries,
    coalesce(detail.remotetype, job.remotetype) as workplace_type,
    detail.timetype as stated_employment_type,
    detail.jobdescription as description_html,
    {{ iso_time('detail.startdate') }} as posted_at
from parts
