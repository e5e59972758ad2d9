"""Pay percentiles by role, seniority and country."""

from collections.abc import Callable

from jobmarket.extraction.roles import SENIORITIES
from jobmarket.outputs.report import charts
from jobmarket.outputs.report.blocks import Panel, Section, View
from jobmarket.outputs.report.formats import count, in_words
from jobmarket.outputs.report.market import Market, Row

MOST_COUNTRIES = 8
TOO_FEW = "A figure needs 5 jobs that state comparable pay. More boards bring them sooner."


def section(market: Market) -> Section:
    found = market.rows(
        "from pay_percentiles where median is not null and list_contains(?, scope) "
        "and 'all' in (seniority, country) order by jobs desc, scope, seniority, country",
        market.scopes,
    )
    overall = [row for row in found if row["seniority"] == row["country"] == "all"]
    roles = sorted((row for row in overall if row["scope"] in market.roles), key=lambda row: -row["median"])
    by_seniority, by_country = [], []
    for scope in market.scopes:
        rows = [row for row in found if row["scope"] == scope]
        levels = [row for level in (*SENIORITIES, "not stated") for row in rows if row["seniority"] == level]
        by_seniority += _views(market, scope, levels, lambda row: in_words(row["seniority"]))
        countries = [row for row in rows if row["country"] not in ("all", "not stated")][:MOST_COUNTRIES]
        countries.sort(key=lambda row: -row["median"])
        by_country += _views(market, scope, countries, lambda row: str(row["country"]))
    by_role = _views(market, "", roles, lambda row: market.label(row["scope"]))
    chart = charts.ranges(f"{market.currency} a year")
    return Section(
        "pay",
        "Pay",
        "Pay",
        f"The middle of each job's stated base range, in {market.currency} a year, over the last year's jobs "
        "and those still open. Each job counts once.",
        [
            Panel("By data role", by_role, TOO_FEW, chart, is_wide=True),
            Panel("By seniority", by_seniority, TOO_FEW, chart),
            Panel("By country", by_country, TOO_FEW, chart),
        ],
    )


def _views(market: Market, scope: str, groups: list[Row], name: Callable[[Row], str]) -> list[View]:
    rows = [
        {
            "name": name(group),
            "isCountry": group["country"] != "all",
            "low": group["p25"],
            "value": group["median"],
            "high": group["p75"],
            "jobs": group["jobs"],
            "text": f"{market.money(group['median'])} · {count(group['jobs'], 'job')}",
            "range": f"{market.money(group['p25'])} to {market.money(group['p75'])}",
        }
        for group in groups
    ]
    jobs = count(sum(group["jobs"] for group in groups), "job")
    caption = f"The dot is the median and the bar the middle half, from {jobs} that state pay."
    return [View(caption, market.label(scope), rows)] if rows else []
