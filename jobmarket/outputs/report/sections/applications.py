"""The user's applications: the funnel, and each one with its steps."""

from collections.abc import Sequence

from jobmarket.archive.steps import Step
from jobmarket.outputs.applications import SILENT_DAYS, Application, funnel, silent
from jobmarket.outputs.report.blocks import Section
from jobmarket.outputs.report.formats import calendar_day, count, percent, shorten
from jobmarket.outputs.report.market import Market, Row


def section(market: Market, applications: Sequence[Application]) -> Section:
    counts = funnel(applications)
    shares = {stage: f"{percent(number / counts['applied'])} of them" for stage, number in counts.items()}
    tiles = [
        ("Applied", counts["applied"], f"{sum(not each.has_ended for each in applications):,} still going"),
        ("Interviewed", counts["interview"], shares["interview"]),
        ("Offers", counts["offer"], shares["offer"]),
        ("Rejected", counts["rejected"], f"and {counts['withdrawn']:,} withdrawn"),
    ]
    lead = "Note each step with `jobmarket mark KEY STAGE`."
    if quiet := silent(applications):
        lead = (
            f"{count(len(quiet), 'application has', 'applications have')} been silent for {SILENT_DAYS} days "
            "or more. Follow up, or end one with `jobmarket mark KEY withdrawn`."
        )
    hidden = {row["job_key"] for row in market.rows("from marks where mark = 'hidden'")}
    rows = [_row(each, is_listed=each.job["job_key"] not in hidden) for each in applications]
    values = {"tiles": tiles, "rows": rows}
    return Section("applications", "Applied", "Your applications", lead, [], "applications.html", values)


def _row(application: Application, *, is_listed: bool) -> Row:
    job, last = application.job, application.steps[-1]
    due = "Your answer is due" if application.stage == "offer" else ""
    return {
        "key": job["job_key"],
        "is_listed": is_listed,
        "title": shorten(job["title"]) or "Untitled",
        "company": shorten(job["company"], 60),
        "is_closed": job["status"] == "closed",
        "stage": application.stage,
        "has_ended": application.has_ended,
        "due": f"Silent since {calendar_day(last.known_on)}" if application.is_silent else due,
        "steps": [(_dated(step), shorten(step.note, 300)) for step in application.steps],
    }


def _dated(step: Step) -> str:
    return step.stage.capitalize() + (f" {calendar_day(step.happened_on)}" if step.happened_on else "")
