with records as (
    {{ parsed_records('lever', {
        'text': 'varchar', 'hostedUrl': 'varchar', 'country': 'varchar', 'workplaceType': 'varchar',
        'createdAt': 'double', 'description': 'varchar', 'additional': 'varchar',
        'salaryDescription': 'varchar',
        'lists': [{'text': 'varchar', 'content': 'varchar'}],
        'categories': {
            'location': 'varchar', 'allLocations': ['varchar'], 'team': 'varchar', 'commitment': 'varchar'
        },
        'salaryRange': {'min': 'double', 'max': 'double', 'currency': 'varchar', 'interval': 'varchar'}
    }, paths={
        'location': 'categories.location', 'other_locations': 'categories.allLocations',
        'stated_countries': 'country', 'department': 'categories.team', 'workplace_type': 'workplaceType',
        'stated_employment_type': 'categories.commitment', 'stated_pay': 'salaryRange',
        'description_html': 'description'
    }) }}
)

select
    record_hash,
    load_id,
    stated,
    job.text as title,
    job.hostedurl as url,
    job.categories.location,
    {{ joined(
        'list_filter(job.categories.alllocations, lambda place: place is distinct from job.categories.location)'
    ) }} as other_locations,
    job.country as stated_countries,
    job.categories.team as department,
    job.workplacetype as workplace_type,
    job.categories.commitment as stated_employment_type,
    case
        when job.salaryrange is not null
            then {{ stated_pay('[' ~ pay_range(
                'job.salaryrange.min', 'job.salaryrange.max', 'job.salaryrange.currency', 'job.salaryrange.interval'
            ) ~ ']') }}
    end as stated_pay,
    -- The requirements are in `lists`, not in `description`.
    case
        when job.description is not null
            then concat_ws(
                '<br>',
                job.description,
                array_to_string(
                    list_transform(job.lists, lambda part: concat(part.text, '<ul>', part.content, '</ul>')), ''
                ),
                job.salarydescription,
                job.additional
            )
    end as description_html,
    {{ epoch_time('job.createdat / 1000') }} as posted_at
from records
