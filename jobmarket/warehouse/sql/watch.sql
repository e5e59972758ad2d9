-- Who can take a job, judged for one posting. dbt, a poll and a search all apply these.
-- Each test is null where the posting is silent or nothing is asked. Only false leaves a posting out of the watch.

-- Where its holder may live. A remote posting that sets no limit is taken to mean the countries that it names.
create macro rules.open_to(posting) as (
    case
        when posting.is_worldwide then []
        when posting.work_mode = 'remote' and len(posting.remote_countries) > 0 then posting.remote_countries
        else posting.countries
    end
);

create macro rules.is_open_to(posting, wanted) as (
    posting.is_worldwide is true or list_has_any(nullif(wanted, []), nullif(rules.open_to(posting), []))
);

-- `city` is only the first of a posting's cities.
create macro rules.is_in_city(posting, pattern) as (
    regexp_matches(
        strip_accents(concat_ws('|', posting.city, posting.location, posting.other_locations)), strip_accents(pattern)
    )
    or if(posting.city is null, null, false)
);

create macro rules.is_within_years(posting, most) as (posting.years_experience <= most);

create macro rules.is_within_reach(posting, watch) as (
    case
        when not rules.is_open_to(posting, watch.countries) then watch.relocate and posting.offers_visa is true
        when posting.work_mode is distinct from 'remote' then rules.is_in_city(posting, watch.city_pattern)
    end
);

create macro rules.fits_watch(posting, watch) as (
    (
        not posting.is_job
        or regexp_matches(posting.title, watch.exclude_pattern)
        or list_contains(watch.blocked_companies, posting.company_key)
        or not list_contains(nullif(watch.seniority, []), posting.seniority)
        or not list_contains(nullif(watch.work_modes, []), posting.work_mode)
        or not rules.is_within_reach(posting, watch)
        or not rules.is_within_years(posting, watch.max_years)
        or not list_has_all(nullif(watch.languages, []), posting.required_languages)
        or posting.annual_max < watch.min_pay
        or (watch.needs_visa and not posting.offers_visa)
    ) is not true
);

create macro rules.has_watched_role(posting, watch) as (
    (
        list_has_any(posting.roles, watch.roles)
        or regexp_matches(posting.title, watch.include_pattern)
        or (len(watch.roles) = 0 and watch.include_pattern is null)
    ) is true
);

create macro rules.is_favourite(posting, watch) as (
    list_contains(watch.favourite_companies, posting.company_key) is true
);

-- Of the postings that have their job's status, the highest is shown for it.
create macro rules.merit(posting) as (
    (posting.is_watched, posting.fits_watch, posting.is_primary, posting.posting_key)
);

-- A job's places, beginning with that of the posting that is shown.
create macro rules.shown_first(shown, places) as (
    list_filter([shown], lambda place: place is not null)
    || list_filter(coalesce(places, []), lambda place: place is distinct from shown)
);
