with listings as (
    select
        source,
        board,
        min(batch_at) as first_listing_at,
        max(batch_at) as last_listing_at
    from {{ ref('int_fetches') }}
    where posting_count > 0
    group by source, board
),

postings as (
    select
        posting_key,
        source,
        board,
        company
    from {{ ref('int_postings') }}
    where feed_kind = 'complete'
),

boards as (
    select
        source,
        board,
        listings.first_listing_at,
        listings.last_listing_at,
        company_key(coalesce(min(postings.company), board)) as company_key
    from postings
    inner join listings using (source, board)
    group by source, board, listings.first_listing_at, listings.last_listing_at
),

-- Of every version, so that a later edit does not undo a move.
texts as (
    select
        source,
        board,
        hash(facts.title_key, facts.sentence_hashes) as text_id,
        bool_or(versions.dbt_valid_from <= boards.first_listing_at) as came_with_board
    from postings
    inner join boards using (source, board)
    inner join {{ ref('postings_snapshot') }} as versions using (posting_key)
    inner join {{ ref('int_facts') }} as facts using (content_id)
    where len(facts.sentence_hashes) > 0
    group by all
),

counted as (
    select
        texts.*,
        boards.* exclude (source, board),
        count_if(texts.came_with_board) over (partition by source, board) as first_count
    from texts
    inner join boards using (source, board)
),

pairs as (
    select
        earlier.company_key as old_key,
        later.company_key as new_key,
        later.first_count,
        count(distinct text_id) as shared_count
    from counted as earlier
    inner join counted as later using (text_id)
    where
        earlier.source != later.source
        and earlier.company_key != later.company_key
        and earlier.first_listing_at < later.first_listing_at
        -- Two companies can use one agency's texts. In a move the old board stops, or the name stays alike.
        and (
            earlier.last_listing_at < later.first_listing_at
            or left(earlier.company_key, 5) = left(later.company_key, 5)
        )
    group by all
)

select distinct
    old_key,
    new_key
from pairs
where shared_count >= 3 or 2 * shared_count >= first_count
