"""Data against analytics engineering. Closures come last, since they take months to gather."""

from jobmarket.extraction.roles import SENIORITIES
from jobmarket.outputs.report import charts
from jobmarket.outputs.report.blocks import Cell, Panel, Section, Table, View
from jobmarket.outputs.report.formats import MISSING, count, in_words
from jobmarket.outputs.report.market import Market, Row
from jobmarket.outputs.report.sections.closing import curve_view

ROLES = ["data_engineer", "analytics_engineer"]
WORK_MODES = ("remote", "hybrid", "onsite")
MOST_SKILLS = 8
NONE_SEEN = "No job of either role has been seen yet."


def section(market: Market) -> Section:
    bars = charts.paired_bars()
    levels = _profile(market, "seniority", SENIORITIES, "The level that the title names")
    modes = _profile(market, "work_mode", WORK_MODES, "Where the work is done")
    panels = [
        Panel("Pay and volume", _figures(market), NONE_SEEN),
        Panel("Skills", _skills(market), "No job of either role names a skill yet.", bars),
        Panel("Seniority", levels, NONE_SEEN, bars),
        Panel("Work mode", modes, NONE_SEEN, bars),
        Panel("Does one close sooner?", _closures(market), NONE_SEEN, charts.survival(), is_wide=True),
    ]
    lead = "Pay, skills, seniority and volume can be compared from the first day. Time to close takes longer."
    return Section("compare", "Data vs analytics", "Data engineer against analytics engineer", lead, panels)


def _figures(market: Market) -> list[View]:
    roles = [market.roles[role] for role in ROLES]
    if not any(role["jobs"] for role in roles):
        return []
    found = market.rows("from pay_percentiles where seniority = 'all' and country = 'all'")
    pays = [next((row for row in found if row["scope"] == role), {}) for role in ROLES]
    rows: list[list[str | Cell]] = [
        ["Median pay", *(Cell(market.money(pay.get("median")), tone="big") for pay in pays)],
        ["Middle half", *(_middle_half(market, pay) for pay in pays)],
        ["Jobs that state pay", *(f"{pay.get('jobs', 0):,}" for pay in pays)],
        ["Open now", *(Cell(f"{role['open_jobs']:,}", tone="big") for role in roles)],
        ["Companies hiring", *(f"{role['hiring_companies']:,}" for role in roles)],
        ["Jobs ever seen", *(f"{role['jobs']:,}" for role in roles)],
    ]
    caption = f"Yearly base pay in {market.currency}, counting each job once. A median needs 5 jobs."
    return [View(caption, table=Table(["", *map(market.label, ROLES)], rows))]


def _middle_half(market: Market, pay: Row) -> str:
    return f"{market.money(pay['p25'])}–{market.money(pay['p75'])}" if pay.get("median") else MISSING


def _skills(market: Market) -> list[View]:
    found = market.rows(
        "select scope, skill as name, jobs, share, jobs_in_scope from skill_demand "
        "where list_contains(?, scope) order by sum(share) over (partition by skill) desc, skill",
        ROLES,
    )
    names = list(dict.fromkeys(row["name"] for row in found))[:MOST_SKILLS]
    totals = {row["scope"]: row["jobs_in_scope"] for row in found}
    return _paired(market, found, names, "The share of each role's jobs that name a skill", totals)


def _profile(market: Market, facet: str, values: tuple[str, ...], what: str) -> list[View]:
    found = market.rows(
        "select scope, value as name, jobs, share from role_profiles "
        "where facet = ? and list_contains(?, scope)",
        facet,
        ROLES,
    )
    names = [name for name in (*values, "not stated") if any(row["name"] == name for row in found)]
    totals = {role: sum(row["jobs"] for row in found if row["scope"] == role) for role in ROLES}
    found = [row | {"name": in_words(row["name"])} for row in found]
    return _paired(market, found, list(map(in_words, names)), what, totals)


def _paired(market: Market, found: list[Row], names: list[str], what: str, totals: Row) -> list[View]:
    by_key = {(row["scope"], row["name"]): row for row in found}
    rows = [
        {"name": name, "series": market.label(role), "value": row.get("share", 0), "jobs": row.get("jobs", 0)}
        for name in names
        for role in ROLES
        if totals.get(role)
        for row in [by_key.get((role, name), {})]
    ]
    bases = " and ".join(count(totals.get(role, 0), f"{market.label(role).lower()} job") for role in ROLES)
    return [View(f"{what}, from {bases}.", rows=rows)] if rows else []


def _closures(market: Market) -> list[View]:
    if not any(market.roles[role]["jobs"] for role in ROLES):
        return []
    for test in market.rows("from role_comparisons where role = ? and other_role = ?", *ROLES):
        groups = market.rows(
            "from time_to_close where dimension = 'core_role' and list_contains($1, value) "
            "order by list_position($1, value)",
            ROLES,
        )
        curves = curve_view(market, "core_role", groups) or View("")
        caption = (
            "Only titles that name the role count. The roles are compared within the "
            f"{count(test['companies'], 'company', 'companies')} that posted both. "
        )
        if curves.rows:
            caption += f"The curves are over all companies. {curves.caption}"
        return [View(caption, rows=curves.rows, table=Table([], _evidence(test)), finding=test["finding"])]
    return []


def _evidence(test: Row) -> list[list[str | Cell]]:
    rows: list[list[str | Cell]] = []
    if (ratio := test["rate_ratio"]) is not None:
        label = Cell(
            "Rate of closing, data over analytics", "Under 1, data engineer postings stay open longer."
        )
        interval = f"95% interval: {test['rate_ratio_low']:.2f} to {test['rate_ratio_high']:.2f}"
        rows.append([label, Cell(f"{ratio:.2f}", interval)])
    so_far, needed = test["closures"] + test["other_closures"], test["closures_needed"]
    progress = Cell(f"{so_far:,} of {needed:,}" if so_far < needed else f"{so_far:,}", bar=so_far / needed)
    rows.append([Cell("Closures so far", f"About {needed:,} would show a 1.5-fold difference."), progress])
    if (days := test["days_to_go"]) is not None:
        rows.append(
            [Cell("Time until there are enough", "At the rate of the last four weeks."), _about(days)]
        )
    if (p_value := test["adjusted_p_value"]) is not None:
        label = Cell("Test", "Corrected for the number of pairs of roles compared.")
        rows.append([label, "p < 0.001" if p_value < 0.001 else f"p = {p_value:.3f}"])
    return rows


def _about(days: int) -> str:
    length, unit = (365, "year") if days > 730 else (30, "month") if days > 60 else (1, "day")
    return f"About {count(round(days / length), unit)}"
