"""The report: one HTML file that needs no server or network."""

from collections.abc import Mapping
from pathlib import Path

from jobmarket.archive.journal import Mark
from jobmarket.files import write_whole
from jobmarket.outputs.published import add_marks, open_published
from jobmarket.outputs.report.market import Market
from jobmarket.outputs.report.page import render_page

__all__ = ["write_report"]


def write_report(database: Path, target: Path, *, timezone: str, marks: Mapping[str, Mark | None]) -> None:
    with open_published(database) as published:
        add_marks(published, marks)
        page = render_page(Market(published, timezone))
    write_whole(target, page.encode())
