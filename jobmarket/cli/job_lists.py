"""Printing a list of jobs, for a person or for a program."""

import csv
import json
import sys
from datetime import datetime
from itertools import chain
from typing import Any

from rich.padding import Padding
from rich.segment import Segments
from rich.table import Table
from rich.text import Text

from jobmarket.cli.terminal import console
from jobmarket.outputs.cells import as_text_cell
from jobmarket.outputs.words import amount_range, job_place, one_line, web_address

Job = dict[str, Any]

WIDTH_FOR_SOURCES = 120
WIDTH_FOR_LINKS = 200
FIELDS = (
    *("job_key", "posting_key", "title", "company", "locations", "countries", "work_mode", "role"),
    *("seniority", "employment_type", "offers_visa", "skills", "salary_min", "salary_max", "salary_currency"),
    *("salary_period", "salary_is_ote", "annual_min", "annual_max", "annual_currency", "status", "opened_at"),
    *("first_seen_at", "closed_at", "age_days", "is_watched", "is_favourite", "mark", "source_title", "url"),
    *("years_experience", "fit", "matched_skills", "missing_skills", "fit_reason", "stage"),
)


def print_table(jobs: list[Job], currency: str) -> None:
    if not jobs:
        return
    table = Table(box=None, pad_edge=False, padding=(0, 1, 0, 0))
    table.add_column("key", no_wrap=True, style="cyan")
    has_fit = any(job["fit"] is not None for job in jobs)
    if has_fit:
        table.add_column("fit", no_wrap=True, justify="right", style="bold")
    table.add_column("title", overflow="fold")
    table.add_column("company", overflow="fold", max_width=max(13, console.width // 8))
    table.add_column("place", no_wrap=True, max_width=console.width // 5)
    table.add_column(f"{currency}/year", no_wrap=True, justify="right")
    table.add_column("age", no_wrap=True, justify="right")
    if console.width >= WIDTH_FOR_SOURCES:
        table.add_column("source", no_wrap=True)
    if console.width >= WIDTH_FOR_LINKS:
        table.add_column("link", overflow="fold")
    for job in jobs:
        cells = (
            job["key"],
            *([str(job["fit"])] if has_fit else []),
            _title(job),
            one_line(job["company"], 60),
            job_place(job),
            amount_range(job["annual_min"], job["annual_max"], is_brief=True),
            f"{job['age_days']}d",
            job["source_title"],
            web_address(job["url"]),
        )
        table.add_row(*map(Text, cells[: len(table.columns)]))
    if has_fit:
        _print_with_reasons(table, jobs)
    else:
        console.print(table, soft_wrap=False)
    notes = [
        f"From {', '.join(sorted({job['source_title'] for job in jobs}))}.",
        *(["* is a favourite."] if any(job["is_favourite"] for job in jobs) else []),
        "`jobmarket show KEY` gives the link.",
    ]
    console.print("\n" + " ".join(notes), style="dim", soft_wrap=False)


def _print_with_reasons(table: Table, jobs: list[Job]) -> None:
    """Rich has no cell that spans columns, so each reason goes between the lines that it drew."""
    heading, *lines = console.render_lines(table, pad=False, new_lines=True)
    # Only a row's first line has a key.
    starts = [at for at, line in enumerate(lines) if "".join(part.text for part in line)[0] != " "]
    indent = max(len(job["key"]) for job in jobs) + len(" fit ")
    console.print(Segments(heading), end="")
    for job, start, end in zip(jobs, starts, [*starts[1:], len(lines)], strict=True):
        console.print(Segments(chain(*lines[start:end])), end="")
        reason = Text(one_line(job["fit_reason"]), style="dim")
        console.print(Padding(reason, (0, 0, 0, indent), expand=False), soft_wrap=False)


def print_json(jobs: list[Job], currency: str) -> None:
    # ASCII only, so that no control character reaches a terminal.
    print(json.dumps([_record(job, currency) for job in jobs], indent=2), flush=True)


def print_csv(jobs: list[Job], currency: str) -> None:
    writer = csv.writer(sys.stdout, lineterminator="\n")
    writer.writerow(FIELDS)
    writer.writerows(map(_cell, _record(job, currency).values()) for job in jobs)
    # A closed pipe must be met here, where Typer ends quietly, and not at exit.
    sys.stdout.flush()


def _title(job: Job) -> str:
    mark = job["stage"] if job["mark"] == "applied" else job["mark"]
    notes = [note for note in (mark, job["status"]) if note not in (None, "open")]
    star = "* " if job["is_favourite"] else ""
    return star + one_line(job["title"], 120) + (f" ({', '.join(notes)})" if notes else "")


def _record(job: Job, currency: str) -> Job:
    values = job | {"annual_currency": currency, "url": web_address(job["url"]) or None}
    return {
        name: f"{value:%Y-%m-%dT%H:%M:%SZ}" if isinstance(value := values[name], datetime) else value
        for name in FIELDS
    }


def _cell(value: object) -> object:
    if isinstance(value, list):
        value = "; ".join(value)
    return as_text_cell(one_line(value)) if isinstance(value, str) else value
