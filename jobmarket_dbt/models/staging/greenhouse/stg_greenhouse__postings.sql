-- A currency that has no cents is sent in whole units.
{% set whole = ['CLP', 'ISK', 'JPY', 'KRW', 'PYG', 'RWF', 'UGX', 'VND', 'XAF', 'XOF', 'XPF'] %}
{% set cents = 'if(upper(pay.currency_type) in ' ~ whole ~ ', 1, 100)' %}

with records as (
    {{ parsed_records('greenhouse', {
        'title': 'varchar', 'company_name': 'varchar', 'absolute_url': 'varchar', 'content': 'varchar',
        'first_published': 'varchar', 'application_deadline': 'varchar',
        'location': {'name': 'varchar'},
        'departments': [{'name': 'varchar'}],
        'offices': [{'name': 'varchar', 'location': 'varchar'}],
        'pay_input_ranges': [
            {'min_cents': 'double', 'max_cents': 'double', 'currency_type': 'varchar', 'title': 'varchar'}
        ]
    }, paths={
        'location': 'location.name', 'stated_countries': 'offices', 'department': 'departments',
        'stated_pay': 'pay_input_ranges', 'description_html': 'content', 'expires_at': 'application_deadline'
    }) }}
)

select
    record_hash,
    load_id,
    stated,
    job.title,
    job.company_name as company,
    job.absolute_url as url,
    job.location.name as location,
    {{ joined('list_transform(job.offices, lambda office: coalesce(office.location, office.name))') }}
        as stated_countries,
    {{ joined('list_transform(job.departments, lambda team: team.name)') }} as department,
    {{ stated_pay(
        'list_transform(job.pay_input_ranges, lambda pay: '
        ~ pay_range('pay.min_cents / ' ~ cents, 'pay.max_cents / ' ~ cents, 'pay.currency_type', label='pay.title')
        ~ ')'
    ) }} as stated_pay,
    {{ unescape_markup('job.content') }} as description_html,
    {{ iso_time('job.first_published') }} as posted_at,
    {{ iso_time('job.application_deadline') }} as expires_at
from records
