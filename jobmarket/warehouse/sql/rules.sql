-- The rules that both dbt and Python apply. `rules.believed_after()` comes from the ledger.

-- When a board, or a posting on it, is given up. One failure after a long sleep is not enough.
create macro rules.lost_at(last_good_at, silent_since, last_fetch_at, is_in_settings) as (
    case
        when not is_in_settings or last_fetch_at >= silent_since + rules.believed_after()
            then last_good_at + interval 7 day
    end
);

create macro rules.has_watched_role(posting, watch) as (
    (
        list_has_any(posting.roles, watch.roles)
        or regexp_matches(posting.title, watch.include_pattern)
        or (len(watch.roles) = 0 and watch.include_pattern is null)
    ) is true
);

create macro rules.open_to(posting) as (
    case
        when posting.is_worldwide then []
        when posting.work_mode = 'remote' then posting.remote_countries
        else posting.countries
    end
);

-- Each test is null where the posting is silent or the watch has no wish, and null excludes nothing.
create macro rules.fits_watch(posting, watch) as (
    (
        not posting.is_job
        or regexp_matches(posting.title, watch.exclude_pattern)
        or list_contains(watch.blocked_companies, posting.company_key)
        or not list_contains(nullif(watch.seniority, []), posting.seniority)
        or not list_contains(nullif(watch.work_modes, []), posting.work_mode)
        or not list_has_any(nullif(watch.countries, []), nullif(rules.open_to(posting), []))
        or posting.annual_max < watch.min_pay
        or (watch.needs_visa and not posting.offers_visa)
    ) is not true
);
