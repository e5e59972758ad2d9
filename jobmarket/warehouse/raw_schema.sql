create schema raw;

-- What made this warehouse. Another stamp means other rules, so it is built again.
create table raw.stamp (stamp varchar not null);

create table raw.loaded_files (name varchar not null, load_id integer not null);

create table raw.damaged_files (name varchar not null);

create table raw.ledgers (source varchar not null, board varchar not null, state blob not null);

create table raw.records (
    source varchar not null,
    record_hash bigint not null,
    load_id integer not null,
    body varchar not null
);

create table raw.fetches (
    source varchar not null,
    board varchar not null,
    observed_at timestamp not null,
    batch varchar not null,
    outcome varchar not null,
    detail varchar,
    confirms_drop boolean not null,
    posting_count integer not null,
    unreadable_count integer not null,
    cursor varchar
);

create table raw.listing_changes (
    source varchar not null,
    board varchar not null,
    observed_at timestamp not null,
    source_id varchar not null,
    is_listed boolean not null,
    record_hash bigint
);

create table raw.boards (
    source varchar not null,
    board varchar not null,
    source_title varchar not null,
    is_in_settings boolean not null,
    kind varchar not null,
    company varchar,
    shares_ids boolean not null,
    never_empty boolean not null,
    ordered_window boolean not null,
    max_age_days integer
);

create table raw.settings (
    is_simulated boolean not null,
    currency varchar not null,
    exchange_rates map (varchar, double) not null,
    -- JSON: the user's own roles and skills.
    vocabulary varchar not null,
    role_labels map (varchar, varchar) not null,
    skill_categories map (varchar, varchar) not null,
    roles varchar[] not null,
    include_pattern varchar,
    exclude_pattern varchar,
    seniority varchar[] not null,
    countries varchar[] not null,
    work_modes varchar[] not null,
    min_pay double,
    needs_visa boolean not null,
    favourite_companies varchar[] not null,
    blocked_companies varchar[] not null
);

create table raw.exchange_rates (rate_date date not null, currency varchar not null, per_euro double not null);
