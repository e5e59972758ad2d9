with named as (
    select
        postings.posting_key,
        postings.feed_kind = 'complete' as is_own_board,
        coalesce(postings.company, facts.company) as spelling,
        coalesce(spelling, if(is_own_board, postings.board, null)) as name
    from {{ ref('int_postings') }} as postings
    inner join {{ ref('int_facts') }} as facts using (content_id)
),

spellings as (
    select
        name,
        company_key(name) as company_key,
        -- A written name before a board's address, then the employer's own, then the commonest.
        (bool_or(spelling is not null), bool_or(is_own_board), count(*), name) as merit
    from named
    where name is not null
    group by name
),

companies as (
    select
        name,
        company_key,
        arg_max(name, merit) over (partition by company_key) as company
    from spellings
)

select
    named.posting_key,
    companies.company_key,
    companies.company
from named
inner join companies using (name)
