"""How long postings stay open: the medians by group, the quickest titles, curves and past forecasts."""

from collections import Counter

from jobmarket.outputs.report import charts
from jobmarket.outputs.report.blocks import Cell, Panel, Section, Table, View
from jobmarket.outputs.report.formats import MISSING, count, in_words, percent, shorten
from jobmarket.outputs.report.market import Market, Row

DIMENSIONS = ["role", "title_family", "title", "seniority", "company", "country", "work_mode"]
MOST_CURVES = 4
MOST_GROUPS = 30
FEWEST_CLOSURES_DRAWN = 10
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
                "Which stay open longest",
                medians,
                "Medians by role, title, seniority, company, country and work mode come as postings close.",
                is_wide=True,
            ),
            Panel(
                "Which titles come and go quickest",
                _quickest_titles(market),
                "A title needs 10 jobs watched from their first days, and a closure.",
                is_wide=True,
            ),
            Panel(
                "Share still open, by age",
                curves,
                "A curve needs 10 closures on company boards. Keep the daily run going, and it appears here.",
                charts.survival(),
                is_wide=True,
            ),
            Panel(
                "How the chance of another week has held up",
                _forecast_record(market),
                "Forecasts start at 30 closures on company boards. A week later they are checked here.",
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
        "The estimate allows for those still open, and for those already old when first seen. "
        "The interval allows for a company's postings closing together."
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
            value, ceil(age_days)::int as days, sum(closures) as closures,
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
    closures: Counter[str] = Counter()
    for step in steps:
        closures[step["value"]] += step["closures"]
    drawn = [group for group in groups if closures[group["value"]] >= FEWEST_CLOSURES_DRAWN][:MOST_CURVES]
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
    caption = (
        "The share of postings still open at each age, with its 95% band. A line crosses 50% at the median. "
        f"From the {sum(closures[group['value']] for group in drawn):,} closures at the ages drawn."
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
    caption = "The age by which half have closed, longest first."
    if groups[0]["groups"] > len(groups):
        caption += (
            f" These are {len(groups)} of {groups[0]['groups']:,}: the largest, those with a median first."
        )
    headings = [in_words(dimension), "Median", "95% interval", "Postings", "Closed"]
    return View(caption, _label(dimension), table=Table(headings, rows, text_columns=2))


def _rank(market: Market, group: Row) -> float:
    """Longest first. Groups without a median go last, unless the user watches them and will ask why."""
    if group["median_days"] is not None:
        return -float(group["median_days"])
    return -float("inf") if group["dimension"] == "role" and group["value"] in market.watched_roles else 0


def _quickest_titles(market: Market) -> list[View]:
    families = market.rows(
        """
        from time_to_close where dimension = 'title_family' and closed_in_14_days > 0
        order by closed_in_14_days_low desc, closed_in_14_days desc, value limit ?
        """,
        MOST_GROUPS,
    )
    rows: list[list[str | Cell]] = [
        [
            _name(market, "title_family", family["value"]),
            *(_share(family, days) for days in (14, 30)),
            f"{family['postings']:,}",
            f"{family['companies']:,}",
        ]
        for family in families
    ]
    caption = (
        "Titles without their level, team and place, with 95% intervals. They are ranked by the lower end "
        "at 14 days, so that a few chance closures do not put a rare title first."
    )
    headings = ["Title", "Closed in 14 days", "Closed in 30 days", "Postings", "Companies"]
    return [View(caption, table=Table(headings, rows))] if rows else []


def _share(group: Row, days: int) -> Cell:
    share, low, high = (group[f"closed_in_{days}_days{end}"] for end in ("", "_low", "_high"))
    if share is None:
        return Cell(MISSING)
    # On a phone the first figure has no heading.
    return Cell(f"{percent(share)} in {days} days", f"{percent(low)} to {percent(high)}")


def _forecast_record(market: Market) -> list[View]:
    fifths = market.rows("from forecast_record order by fifth")
    if not fifths:
        return []
    (whole,) = market.rows(
        """
        select
            max(weeks) as weeks, weighted_avg(brier_score, jobs) as own,
            weighted_avg(constant_brier_score, jobs) as constant
        from forecast_record
        """
    )
    caption = (
        f"The chances for the last {count(whole['weeks'], 'week')} of your history, in fifths. Each rests "
        "only on what was known before. "
        f"Their mean squared error (Brier score) is {whole['own']:.4f}, against "
        f"{whole['constant']:.4f} for the one chance."
    )
    verdict = "better" if whole["own"] < whole["constant"] else "no better"
    rows = [
        [percent(fifth["chance_given"]), percent(fifth["share_stayed"]), f"{fifth['forecasts']:,}"]
        for fifth in fifths
    ]
    table = Table(["Chance given", "Stayed open", "Forecasts"], rows)
    return [
        View(caption, table=table, finding=f"The forecasts did {verdict} than one chance for all postings.")
    ]


def _label(dimension: str) -> str:
    return "All postings" if dimension == "all" else f"By {in_words(dimension).lower()}"


def _interval(group: Row) -> str:
    low, high = group["median_low"], group["median_high"]
    if low is None:
        return MISSING
    return f"{low:.0f} or more" if high is None else f"{low:.0f} to {high:.0f}"


def _name(market: Market, dimension: str, value: str) -> str:
    if dimension in ("role", "core_role", "all"):
        return market.label(value)
    return shorten(value if dimension in ("company", "country") else in_words(value), 60)
