"""What is new for the watch, with related roles apart."""

from typing import Any

from jobmarket.outputs.report.blocks import Section
from jobmarket.outputs.report.job_list import JobList
from jobmarket.outputs.report.market import NEW_FOR_DAYS, Market

MOST_CARDS = {"watched": 6, "related": 3}


def section(market: Market, job_list: JobList) -> Section:
    watched, related = (_cards(job_list, group) for group in MOST_CARDS)
    if watched["are_new"]:
        lead = f"First seen in the last {NEW_FOR_DAYS} days, with your favourite companies first."
    elif not watched["cards"]:
        lead = "Jobs that match your watch appear here on the day that they are first seen."
    elif market.is_first_day:
        lead = "This is the first day, so these are the most recently posted. Next time you see what is new."
    else:
        lead = f"Nothing new in the last {NEW_FOR_DAYS} days. These are the most recently posted."
    values = {"watched": watched, "related": related}
    return Section("new", "New", "New for your watch", lead, template="new.html", values=values)


def _cards(job_list: JobList, group: str) -> dict[str, Any]:
    jobs = [(index, job) for index, job in enumerate(job_list.jobs) if job["group"] == group]
    jobs.sort(key=lambda pair: -pair[1]["posted"])
    new = [(index, job) for index, job in jobs if job.get("isNew")]
    still_open = [(index, job) for index, job in jobs if job["status"] == "open"]
    most = MOST_CARDS[group]
    # Without news a favourite moves up only among the most recent, or its oldest jobs would fill the list.
    cards = sorted(new or still_open[:most], key=lambda pair: not pair[1].get("isFavourite"))[:most]
    return {"group": group, "cards": cards, "are_new": bool(new), "total": len(new or still_open)}
