"""The table of jobs. The browser fills it, a page at a time."""

from jobmarket.extraction.roles import SENIORITIES
from jobmarket.outputs.report.blocks import Section
from jobmarket.outputs.report.formats import count, in_words
from jobmarket.outputs.report.job_list import YEAR_LIMITS, JobList
from jobmarket.outputs.report.market import Market

Options = dict[str, str]

NOT_STATED: Options = {"none": "Not stated"}
PAY_QUANTILES = [0.1, 0.25, 0.4, 0.55, 0.7, 0.85]
FIT_STEPS = [80, 70, 60, 50, 40, 30]


def section(market: Market, job_list: JobList) -> Section:
    lead = "Each job is listed once, by its posting that matches best. Open one for its facts and timeline."
    if job_list.hidden:
        lead += f" Not shown: {count(job_list.hidden, 'job')} that you hid."
    values = {"any": not job_list.is_empty, "left_out": job_list.left_out, "menus": _menus(market)}
    return Section("jobs", "Jobs", "Jobs", lead, template="jobs.html", values=values)


def _menus(market: Market) -> list[tuple[str, str, Options]]:
    """Each is named for its test in `job_filters.js`."""
    roles, countries = (
        [
            row["value"]
            for row in market.rows(f"select distinct unnest({field}) as value from page_postings order by 1")
        ]
        for field in ("role", "country")
    )
    years = {str(most): f"Up to {count(most, 'year')}" if most else "None required" for most in YEAR_LIMITS}
    fits = {str(least): f"{least} or more" for least in FIT_STEPS}
    return [
        *([("fit", "Fit", fits)] if market.has_profile else []),
        ("role", "Role", {role: market.label(role) for role in roles}),
        ("level", "Level", {level: in_words(level) for level in SENIORITIES} | NOT_STATED),
        ("years", "Experience", years | NOT_STATED),
        ("mode", "Work mode", {mode: in_words(mode) for mode in ("remote", "hybrid", "onsite")} | NOT_STATED),
        ("country", "Open to", {country: country for country in countries} | NOT_STATED),
        ("visa", "Visa", {"yes": "Sponsored", "no": "Not sponsored"} | NOT_STATED),
        ("pay", "Yearly pay", {"stated": "Stated"} | _pay_steps(market) | NOT_STATED),
    ]


def _pay_steps(market: Market) -> Options:
    """Round amounts across what is on offer, so that they suit any currency."""
    amounts = market.rows(
        f"select unnest(quantile_disc(payRank, {PAY_QUANTILES})) as amount from page_postings"
    )
    steps = [int(float(f"{row['amount']:.2g}")) for row in amounts]
    return {str(step): f"{market.money(step)} or more" for step in steps}
