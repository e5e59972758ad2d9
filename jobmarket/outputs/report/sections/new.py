"""The first cards: what to apply to, what is new, and related roles apart."""

from dataclasses import dataclass

from jobmarket.outputs.report.blocks import Section
from jobmarket.outputs.report.job_list import JobList
from jobmarket.outputs.report.market import Market, Row

HOW_TO_RANK = "Name your CV under `[profile]` in the settings, and the best fits come first."


@dataclass(frozen=True)
class Cards:
    jobs: list[Row]
    # The table's filters that list them all, and how many it then has.
    group: str
    status: str
    total: int


def section(market: Market, job_list: JobList) -> Section:
    new, related = _cards(market, "watched", "new", 6), _cards(market, "related", "new", 3)
    related = related if related.jobs else _cards(market, "related", "open", 3)
    first = new if new.jobs and not market.has_profile else _cards(market, "watched", "open", 6)
    # Dates, not "today": the page may be read weeks later.
    since = market.day(market.new_since)
    label, title, also_new = "New", "New for your watch", None
    if not first.jobs and not new.jobs:
        lead = "Jobs that match your watch appear here on the day that they are first seen."
    elif market.has_profile:
        label, title = "Best", "Apply to these first"
        lead = "The open jobs on your watch that fit your profile best. A recent one or a favourite moves up."
        also_new = _cards(market, "watched", "new", 3, shown=first.jobs)
    elif new.jobs:
        lead = f"First seen since {since}, with your favourite companies first. {HOW_TO_RANK}"
    elif market.is_first_day:
        lead = f"This is the first day, so these are the most recently posted. {HOW_TO_RANK}"
    else:
        lead = (
            f"Nothing new from {since} to {market.day(market.as_of)}, so these are the latest. {HOW_TO_RANK}"
        )
    values = {"first": first, "also_new": also_new, "related": related, "pay": job_list.pay}
    return Section("new", label, title, lead, template="new.html", values=values)


def _cards(market: Market, group: str, status: str, most: int, shown: list[Row] | None = None) -> Cards:
    wanted = f"""
        merit = 1 and {"isWatched" if group == "watched" else "isRelated"}
        and {"isNew" if status == "new" else "status = 'open'"}
    """
    # Otherwise a favourite moves up only among the latest, or its old jobs would fill the list.
    order = "rank" if status == "new" or market.has_profile else "posted desc, rank"
    jobs = market.rows(
        f"""
        from (
            from page_postings
            where {wanted} and mark is distinct from 'applied' and not list_contains(?::varchar[], job)
            order by {order} limit ?
        ) order by rank
        """,
        [job["job"] for job in shown or []],
        most,
    )
    (counted,) = market.rows(f"select count(*) as jobs from page_postings where {wanted}")
    return Cards(jobs, group, status, counted["jobs"])
