{# The staging model of a source whose records are the `plain_fields` of schema.org JobPosting data. #}
{% macro job_posting_fields(source_name) -%}
    with records as (
        {{ parsed_records(source_name, {
            'title': 'varchar', 'company': 'varchar', 'url': 'varchar', 'location': 'varchar',
            'other_locations': ['varchar'], 'countries': ['varchar'], 'workplace_type': 'varchar',
            'employment_type': 'varchar', 'pay': 'json', 'description': 'varchar',
            'posted_at': 'varchar', 'expires_at': 'varchar'
        }, paths={
            'other_locations': 'other_locations', 'stated_countries': 'countries', 'expires_at': 'expires_at'
        }) }}
    )

    select
        record_hash,
        load_id,
        stated,
        job.title,
        job.company,
        job.url,
        job.location,
        {{ joined('job.other_locations') }} as other_locations,
        {{ joined('job.countries') }} as stated_countries,
        job.workplace_type,
        job.employment_type as stated_employment_type,
        regexp_replace(cast(job.pay as varchar), '^\[\]$', '') as stated_pay,
        job.description as description_html,
        {{ iso_time('job.posted_at') }} as posted_at,
        {{ iso_time('job.expires_at') }} as expires_at
    from records
{%- endmacro %}
