create schema raw;

-- Loads are numbered across the sources, so that a model can ask for all that came after its last.
create sequence raw.load_ids;

-- For each source, the most bytes of records that DuckDB has in hand at once. It sizes the memory limit.
create table raw.widths (source varchar primary key, bytes bigint not null);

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
    city_pattern varchar,
    relocate boolean not null,
    work_modes varchar[] not null,
    max_years double,
    languages varchar[] not null,
    min_pay double,
    needs_visa boolean not null,
    favourite_companies varchar[] not null,
    blocked_companies varchar[] not null
);

create table raw.application_steps (
    position integer not null, posting_key varchar not null, stage varchar not null, happened_on date, note varchar
);

create table raw.exchange_rates (rate_date date not null, currency varchar not null, per_euro double not null);
