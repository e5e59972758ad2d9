"""Who is hiring."""

from jobmarket.outputs.report.blocks import Cell, Panel, Section, Table, View
from jobmarket.outputs.report.formats import count, shorten
from jobmarket.outputs.report.market import Market

MOST_COMPANIES = 30


def section(market: Market) -> Section:
    found = market.rows(
        """
        select *, count(*) over () as companies from companies
        where company is not null and (open_watched_jobs > 0 or watched_jobs_in_30_days > 0)
        order by is_favourite desc, open_watched_jobs desc, watched_jobs_in_30_days desc, company limit ?
        """,
        MOST_COMPANIES,
    )
    views = []
    if found:
        most = max(1, *(row["open_watched_jobs"] for row in found))
        rows: list[list[str | Cell]] = [
            [
                Cell(shorten(row["company"], 60), note="★ Favourite" if row["is_favourite"] else ""),
                Cell(count(row["open_watched_jobs"], "job"), bar=row["open_watched_jobs"] / most),
                f"{row['watched_jobs_in_30_days']:,}",
                market.money(row["median_watched_pay"]),
                f"{row['open_jobs']:,}",
            ]
            for row in found
        ]
        headings = ["Company", "Open on your watch", "New in 30 days", "Median pay", "Open, all roles"]
        companies = count(found[0]["companies"], "company", "companies")
        caption = (
            f"The top {len(found)} of {companies}, favourites first. A median needs 5 jobs that state pay."
        )
        views.append(View(caption, table=Table(headings, rows, text_columns=2)))
    when_empty = "No company has a job on your watch yet. Add a careers page with `jobmarket add`."
    lead = "Companies with a job on your watch that is open, or was posted in the last 30 days."
    panel = Panel("Companies", views, when_empty, is_wide=True)
    return Section("companies", "Companies", "Who is hiring", lead, [panel])
