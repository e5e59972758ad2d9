"""The few numbers at the top of the page."""

from dataclasses import dataclass

from jobmarket.outputs.report.formats import MISSING, count
from jobmarket.outputs.report.market import Market


@dataclass(frozen=True)
class Headline:
    label: str
    value: str
    note: str
    anchor: str


def headlines(market: Market) -> list[Headline]:
    """After `list_jobs`, which decides what is new."""
    return [*_counts(market), _pay(market), _time_to_close(market)]


def _counts(market: Market) -> list[Headline]:
    (watch,) = market.rows(
        """
        select
            count(*) filter (status = 'open') as open,
            count(distinct company_key) filter (status = 'open') as companies,
            count(*) filter (status = 'open' and opened_at > $1::timestamp - interval 7 day) as recent,
            (select count(*) from chosen_jobs where is_watched and is_new) as new
        from jobs left join marks using (job_key)
        where is_watched and mark is distinct from 'hidden'
        """,
        market.as_of,
    )
    if market.is_first_day:
        new = Headline("Posted in a week", f"{watch['recent']:,}", f"up to {market.day(market.as_of)}", "new")
    else:
        new = Headline("New for you", f"{watch['new']:,}", f"since {market.day(market.new_since)}", "new")
    companies = count(watch["companies"], "company", "companies")
    return [new, Headline("Open on your watch", f"{watch['open']:,}", f"at {companies}", "jobs")]


def _pay(market: Market) -> Headline:
    for pay in market.rows(
        "from pay_percentiles where scope = 'watched' and seniority = 'all' and country = 'all' "
        "and median is not null"
    ):
        note = f"from {count(pay['jobs'], 'watched job')}"
        return Headline("Median yearly pay", market.money(pay["median"]), note, "pay")
    return Headline("Median yearly pay", MISSING, "too few jobs state pay", "pay")


def _time_to_close(market: Market) -> Headline:
    for median in market.rows(
        "from time_to_close where median_days is not null and (dimension = 'all' or "
        "(dimension = 'role' and list_contains(?::varchar[], value))) "
        "order by dimension = 'all', postings desc, value limit 1",
        market.watched_roles,
    ):
        note = f"{market.label(median['value'])}, from {count(median['postings'], 'posting')}"
        return Headline("Half close within", count(round(median["median_days"]), "day"), note, "closing")
    return Headline("Half close within", MISSING, "not enough history yet", "closing")
