with recursive named as (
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

moves as (
    select unnest([[old_key, new_key], [new_key, old_key]]) as pair from {{ ref('int_board_moves') }}
),

-- Every name that a company has had, through any number of moves.
aliases as (
    select
        pair[1] as company_key,
        pair[2] as other_key
    from moves
    union distinct
    select
        aliases.company_key,
        moves.pair[2] as other_key
    from aliases
    inner join moves on aliases.other_key = moves.pair[1]
),

families as (
    select
        company_key,
        min(other_key) as family
    from aliases
    group by company_key
),

companies as (
    select
        spellings.name,
        coalesce(families.family, spellings.company_key) as family_key,
        arg_max(spellings.company_key, spellings.merit) over (partition by family_key) as company_key,
        arg_max(spellings.name, spellings.merit) over (partition by family_key) as company
    from spellings
    left join families using (company_key)
)

select
    named.posting_key,
    companies.company_key,
    companies.company
from named
inner join companies using (name)
