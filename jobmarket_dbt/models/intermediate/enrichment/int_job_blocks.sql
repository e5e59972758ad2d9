with members as (
    select
        postings.posting_key,
        postings.source,
        postings.department,
        postings.first_seen_at,
        postings.content_id,
        facts.rules_id,
        employers.company_key,
        -- "Fernway Technologies" may be "Fernway". The texts decide.
        regexp_replace(
            employers.company_key,
            '(.{3})(technologies|technology|tech|labs|software|systems|solutions|group|holdings|global|hq)$',
            '\1'
        ) as company_stem,
        facts.title_key
    from {{ ref('int_postings') }} as postings
    inner join {{ ref('int_facts') }} as facts using (content_id)
    inner join {{ ref('int_employers') }} as employers using (posting_key)
    where facts.title_key != ''
)

select
    posting_key,
    source,
    department,
    first_seen_at,
    content_id,
    company_key,
    bit_xor(hash(posting_key, content_id, company_key, first_seen_at, rules_id)) over same_name as block_state
from members
window same_name as (partition by company_stem, title_key)
qualify count(*) over same_name > 1
