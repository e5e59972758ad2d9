"""The report: one HTML file that needs no server or network."""

from datetime import datetime
from pathlib import Path

from jobmarket.archive import Archive
from jobmarket.archive.journal import read_marks
from jobmarket.files import write_whole
from jobmarket.outputs.applications import read_applications
from jobmarket.outputs.published import add_marks, open_published
from jobmarket.outputs.report.market import Market
from jobmarket.outputs.report.page import render_page
from jobmarket.settings import Watch
from jobmarket.warehouse.watch import attach_rules

__all__ = ["write_report"]


def write_report(database: Path, target: Path, *, timezone: str, archive: Archive) -> None:
    """The archive gives the user's marks and applications."""
    with open_published(database) as published:
        add_marks(published, read_marks(archive))
        # Only the macros are needed: the page shows the watch as the last build judged it.
        attach_rules(published, Watch())
        market = Market(published, timezone)
        page = render_page(market, read_applications(published, archive, datetime.now(market.zone).date()))
    write_whole(target, page.encode())
