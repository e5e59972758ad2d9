"""Which skills are asked for, what they pay, how that moves, and which come together."""

from jobmarket.outputs.report import charts
from jobmarket.outputs.report.blocks import Panel, Section, Table, View
from jobmarket.outputs.report.formats import count, percent
from jobmarket.outputs.report.market import Market
from jobmarket.outputs.report.sections.tools import momentum_panel

MOST_SKILLS = 12
MOST_LINES = 5
MOST_PAIRS = 7
FEWEST_JOBS = 5
# A share of fewer jobs than this jumps about too much to draw.
FEWEST_JOBS_IN_MONTH = 10


def section(market: Market) -> Section:
    demand, pay, trend, pairs = (
        [view for scope in market.scopes if (view := make(market, scope))]
        for make in (_demand, _pay, _trend, _pairs)
    )
    return Section(
        "skills",
        "Skills",
        "Skills",
        "The technologies that postings name, over the last year's jobs and those still open.",
        [
            Panel(
                "Most asked for",
                demand,
                f"This needs {FEWEST_JOBS} jobs with a description.",
                charts.bars(".0%"),
            ),
            Panel("What they pay", pay, "A skill needs 5 jobs that state pay.", charts.bars(",.0f")),
            Panel(
                "Month by month",
                trend,
                f"A trend needs two months with {FEWEST_JOBS_IN_MONTH} newly posted jobs each.",
                charts.lines(".0%", monthly=True),
            ),
            Panel("Asked for together", pairs, "A pair needs 3 jobs that name both skills."),
            momentum_panel(market),
        ],
    )


def _demand(market: Market, scope: str) -> View | None:
    found = market.rows(
        "from skill_demand where scope = ? order by jobs desc, skill limit ?", scope, MOST_SKILLS
    )
    if not found or found[0]["jobs_in_scope"] < FEWEST_JOBS:
        return None
    rows = [
        {"name": row["skill"], "value": row["share"], "jobs": row["jobs"], "text": percent(row["share"])}
        for row in found
    ]
    caption = (
        f"The share of {count(found[0]['jobs_in_scope'], 'job')} with a description that name each skill."
    )
    return View(caption, market.label(scope), rows)


def _pay(market: Market, scope: str) -> View | None:
    rows = market.rows(
        """
        from (
            select skill as name, median_pay as value, paid_jobs as jobs from skill_demand
            where scope = ? and median_pay is not null order by paid_jobs desc, skill limit ?
        ) order by value desc, name
        """,
        scope,
        MOST_SKILLS,
    )
    if not rows:
        return None
    sizes = [row["jobs"] for row in rows]
    caption = (
        f"The median yearly pay of jobs that name a common skill, from {min(sizes):,} to {max(sizes):,} jobs "
        "each. Level and country move it too."
    )
    return View(caption, market.label(scope), [row | {"text": market.money(row["value"])} for row in rows])


def _trend(market: Market, scope: str) -> View | None:
    rows = market.rows(
        """
        select skill as series, month::varchar as date, round(share, 3) as value, jobs_in_month
        from (
            select *, sum(jobs) over (partition by skill) as mentions from skill_trends
            where scope = ? and jobs_in_month >= ? and month > (select as_of from about) - interval 24 month
        )
        qualify dense_rank() over (order by mentions desc, skill) <= ?
        order by mentions desc, skill, month
        """,
        scope,
        FEWEST_JOBS_IN_MONTH,
        MOST_LINES,
    )
    months = {row["date"]: row.pop("jobs_in_month") for row in rows}
    caption = (
        "The share of each month's new jobs that name the most common skills, "
        f"from {count(sum(months.values()), 'job')}."
    )
    return View(caption, market.label(scope), charts.with_gaps(rows)) if len(months) > 1 else None


def _pairs(market: Market, scope: str) -> View | None:
    found = market.rows(
        # By the jobs beyond what chance would give: lift alone would favour the rarest pairs.
        "from skill_pairs where scope = ? and skill < other_skill and lift > 1 "
        "order by jobs * (1 - 1 / lift) desc, skill, other_skill limit ?",
        scope,
        MOST_PAIRS,
    )
    rows = [
        [f"{row['skill']} + {row['other_skill']}", f"{row['jobs']:,}", f"{row['lift']:.1f}×"] for row in found
    ]
    table = Table(["Pair", "Jobs", "Against chance"], rows)
    caption = "Skills that the same job names more often than chance would have it."
    return View(caption, market.label(scope), table=table) if rows else None
