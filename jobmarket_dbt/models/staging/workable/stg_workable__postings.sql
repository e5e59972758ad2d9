with records as (
    {{ parsed_records('workable', {
        'name': 'varchar',
        'jobs': [{
            'title': 'varchar', 'url': 'varchar', 'department': 'varchar', 'employment_type': 'varchar',
            'telecommuting': 'boolean', 'published_on': 'varchar', 'description': 'varchar',
            'city': 'varchar', 'state': 'varchar', 'country': 'varchar',
            'locations': [{'city': 'varchar', 'region': 'varchar', 'country': 'varchar', 'hidden': 'boolean'}]
        }]
    }, paths={
        'location': 'jobs[0].city', 'other_locations': 'jobs[0].city', 'stated_countries': 'jobs[0].country',
        'department': 'jobs[0].department', 'workplace_type': 'jobs[0].telecommuting',
        'stated_employment_type': 'jobs[0].employment_type', 'description_html': 'jobs[0].description'
    }) }}
),

-- A record has one entry per location, alike in all else. Each place is [city, region, country].
entries as (
    select
        record_hash,
        load_id,
        stated,
        job.name as company,
        job.jobs[1] as entry,
        list_filter(
            list_transform(job.jobs, lambda sent: [sent.city, sent.state, sent.country])
            || list_transform(
                list_filter(
                    flatten(list_transform(job.jobs, lambda sent: sent.locations)),
                    lambda place: place.hidden is not true
                ),
                lambda place: [place.city, place.region, place.country]
            ),
            lambda parts: list_count(parts) > 0
        ) as places
    from records
),

named as (
    select
        *,
        list_filter(
            list_transform(places, lambda parts: array_to_string(list_filter(parts, lambda part: part != ''), ', ')),
            lambda place: place != ''
        ) as place_names,
        list_filter(list_transform(places, lambda parts: parts[3]), lambda country: country != '') as countries
    from entries
)

select
    record_hash,
    load_id,
    stated,
    entry.title,
    company,
    entry.url,
    if(len(places) > 0, coalesce(place_names[1], ''), null) as location,
    if(
        len(places) > 0, {{ joined('list_filter(place_names, lambda place: place != place_names[1])') }}, null
    ) as other_locations,
    if(len(places) > 0, {{ joined('countries') }}, null) as stated_countries,
    entry.department,
    -- False can be hybrid or on site, which only the text tells apart.
    case entry.telecommuting when true then 'remote' when false then '' end as workplace_type,
    entry.employment_type as stated_employment_type,
    entry.description as description_html,
    {{ iso_time('entry.published_on') }} as posted_at
from named
