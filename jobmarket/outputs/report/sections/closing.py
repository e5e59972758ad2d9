"""How long postings stay open: survival curves, and the medians by group."""

from jobmarket.outputs.report import charts
from jobmarket.outputs.report.blocks import Cell, Panel, Section, Table, View
from jobmarket.outputs.report.formats import MISSING, count, in_words, shorten
from jobmarket.outputs.report.market import Market, Row

DIMENSIONS = ["role", "title", "seniority", "company", "country", "work_mode"]
MOST_CURVES = 4
MOST_GROUPS = 30
# Past this age a few long-lived postings would squeeze the part that matters.
LAST_DAY = 180


def section(market: Market) -> Section:
    (overall,) = market.rows("from time_to_close where dimension = 'all'")
    groups = {dimension: _groups(market, dimension) for dimension in DIMENSIONS}
    # With no closure anywhere, each row would give the same reason.
    medians = [_medians(market, name, rows) for name, rows in groups.items() if rows and overall["closures"]]
    candidates = [*groups.items(), ("all", [overall])]
    curves = [view for name, rows in candidates if (view := curve_view(market, name, rows))]
    return Section(
        "closing",
        "Time to close",
        "How long postings stay open",
        _lead(overall),
        [
            Panel(
                "Share still open, by age",
                curves,
                "A curve needs 10 closures on company boards. Keep the daily run going, and it appears here.",
                charts.survival(),
                is_wide=True,
            ),
            Panel(
                "Median days to close",
                medians,
                "Medians by role, title, seniority, company, country and work mode come as postings close.",
                is_wide=True,
            ),
        ],
    )


def _lead(overall: Row) -> str:
    if not overall["postings"]:
        return "This is measured on company boards, where a posting that goes has really closed."
    if overall["median_days"] is None:
        return f"No median yet, from {count(overall['postings'], 'posting')}. {overall['no_median_reason']}"
    return (
        f"Over all roles, half close within {overall['median_days']:.0f} days (95% interval: "
        f"{_interval(overall)}), from {count(overall['postings'], 'posting')} on company boards. "
        "The estimate allows for those still open, and for those already old when first seen."
    )


def _groups(market: Market, dimension: str) -> list[Row]:
    """The watched roles first, then the largest groups that have a median."""
    return market.rows(
        """
        select *, count(*) over () as groups from time_to_close where dimension = $1
        order by
            dimension = 'role' and list_contains($2::varchar[], value) desc,
            median_days is null, postings desc, value
        limit $3
        """,
        dimension,
        market.watched_roles,
        MOST_GROUPS,
    )


def curve_view(market: Market, dimension: str, groups: list[Row]) -> View | None:
    """The curves of the first few of these `time_to_close` rows that have one, a point to a day."""
    steps = market.rows(
        """
        select
            value, ceil(age_days)::int as days,
            arg_max({'value': survival, 'low': survival_low, 'high': survival_high, 'at_risk': at_risk},
                age_days) as point
        from survival_curves
        where dimension = $1 and list_contains($2::varchar[], value) and age_days <= $3
        group by all order by days
        """,
        dimension,
        [group["value"] for group in groups],
        LAST_DAY,
    )
    with_curves = {step["value"] for step in steps}
    drawn = [group for group in groups if group["value"] in with_curves][:MOST_CURVES]
    if not drawn:
        return None
    rows = [
        {"series": _name(market, dimension, group["value"]), "days": step["days"]}
        | ({"isCountry": True} if dimension == "country" else {})
        | {name: number and round(number, 3) for name, number in step["point"].items()}
        for group in drawn
        for step in steps
        if step["value"] == group["value"]
    ]
    postings, closures = (sum(group[name] for group in drawn) for name in ("postings", "closures"))
    caption = (
        "The share of postings still open at each age, with its 95% band. A line crosses 50% at the median. "
        f"From {count(postings, 'posting')}, of which {closures:,} closed."
    )
    return View(caption, _label(dimension), rows)


def _medians(market: Market, dimension: str, groups: list[Row]) -> View:
    longest = max(group["median_days"] or 0 for group in groups) or 1
    rows: list[list[str | Cell]] = []
    for group in sorted(groups, key=lambda group: _rank(market, group)):
        name = Cell(_name(market, dimension, group["value"]), is_country=dimension == "country")
        days = group["median_days"]
        if days is None:
            median = Cell("", note=group["no_median_reason"])
        else:
            median = Cell(count(round(days), "day"), bar=days / longest)
        rows.append([name, median, _interval(group), f"{group['postings']:,}", f"{group['closures']:,}"])
    caption = "The age by which half have closed, quickest first."
    if groups[0]["groups"] > len(groups):
        caption += (
            f" These are {len(groups)} of {groups[0]['groups']:,}: the largest, those with a median first."
        )
    headings = [in_words(dimension), "Median", "95% interval", "Postings", "Closed"]
    return View(caption, _label(dimension), table=Table(headings, rows, text_columns=2))


def _rank(market: Market, group: Row) -> float:
    """Quickest first. Groups without a median go last, unless the user watches them and will ask why."""
    if group["median_days"] is not None:
        return float(group["median_days"])
    return -1 if group["dimension"] == "role" and group["value"] in market.watched_roles else float("inf")


def _label(dimension: str) -> str:
    return "All postings" if dimension == "all" else f"By {in_words(dimension).lower()}"


def _interval(group: Row) -> str:
    low, high = group["median_low"], group["median_high"]
    if low is None:
        return MISSING
    return f"{low:.0f} or more" if high is None else f"{low:.0f} to {high:.0f}"


def _name(market: Market, dimension: str, value: str) -> str:
    if dimension in ("role", "all"):
        return market.label(value)
    return shorten(value if dimension in ("company", "country") else in_words(value), 60)
