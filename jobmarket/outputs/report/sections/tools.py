"""Each tool's momentum on GitHub beside its demand in postings."""

from jobmarket.outputs.report.blocks import Cell, Panel, Table, View
from jobmarket.outputs.report.formats import count, percent
from jobmarket.outputs.report.market import Market, Row

MOST_TOOLS = 30


def momentum_panel(market: Market) -> Panel:
    return Panel(
        "Tools: demand and momentum",
        [view for scope in market.scopes if (view := _view(market, scope))],
        "Add `[sources.github]` to the settings to follow the tools' repositories.",
        is_wide=True,
    )


def _view(market: Market, scope: str) -> View | None:
    tools = market.rows(
        """
        with recent as (
            select
                arg_max(skill, day) as skill, arg_max(repository, day) as repository,
                arg_max(stars, day) as stars, arg_min(stars, day) as old_stars, max(day) - min(day) as days
            from repository_history where day >= (select as_of::date - 30 from about) group by repository_id
        ),
        demand as (from skill_demand where scope = ?)
        select recent.*, coalesce(share, 0) as share, (select max(jobs_in_scope) from demand) as jobs
        from recent left join demand using (skill) order by share desc, stars desc limit ?
        """,
        scope,
        MOST_TOOLS,
    )
    if not tools or not (tools[0]["jobs"] or scope == "all"):
        return None
    rows: list[list[str | Cell]] = [
        [
            Cell(tool["skill"], note=tool["repository"]),
            Cell(percent(tool["share"]), bar=tool["share"]),
            f"{tool['stars']:,}",
            _growth(tool),
        ]
        for tool in tools
    ]
    caption = (
        f"The share of {count(tools[0]['jobs'] or 0, 'job')} that name each tool, "
        "and its stars on GitHub over the last 30 days."
    )
    return View(caption, market.label(scope), table=Table(["Tool", "Jobs", "Stars", "New stars"], rows))


def _growth(tool: Row) -> Cell:
    if not tool["days"]:
        return Cell("–", note="needs a second day")
    gain = tool["stars"] - tool["old_stars"]
    return Cell(f"{gain:+,}", note=f"{gain / max(tool['old_stars'], 1):+.1%} in {count(tool['days'], 'day')}")
