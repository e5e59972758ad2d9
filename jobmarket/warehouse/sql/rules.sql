-- The rules that both dbt and Python apply. `rules.believed_after()` comes from the ledger.

-- When a board, or a posting on it, is given up. One failure after a long sleep is not enough.
create macro rules.lost_at(last_good_at, silent_since, last_fetch_at, is_in_settings) as (
    case
        when not is_in_settings or last_fetch_at >= silent_since + rules.believed_after()
            then last_good_at + interval 7 day
    end
);
