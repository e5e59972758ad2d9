"""Printing a list of jobs, for a person or for a program."""

import csv
import json
import sys
from datetime import datetime
from typing import Any

from rich.table import Column, Table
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
    pay, width = f"{currency}/year", console.width
    columns = [Column("key", no_wrap=True, style="cyan")]
    if any(job["fit"] is not None for job in jobs):
        # The reason needs a wide column, so the company and the place share it.
        columns += [
            Column("fit", no_wrap=True, justify="right", style="bold"),
            Column("job", overflow="fold"),
        ]
    else:
        columns += [
            Column("title", overflow="fold"),
            Column("company", overflow="fold", max_width=max(13, width // 8)),
            Column("place", no_wrap=True, max_width=width // 5),
        ]
    columns += [Column(pay, no_wrap=True, justify="right"), Column("age", no_wrap=True, justify="right")]
    if width >= WIDTH_FOR_SOURCES:
        columns.append(Column("source", no_wrap=True))
    if width >= WIDTH_FOR_LINKS:
        columns.append(Column("link", overflow="fold"))
    table = Table(*columns, box=None, pad_edge=False, padding=(0, 1, 0, 0))
    for job in jobs:
        cells = _cells(job, pay)
        table.add_row(*(cells[str(column.header)] for column in columns))
    console.print(table, soft_wrap=False)
    notes = [
        f"From {', '.join(sorted({job['source_title'] for job in jobs}))}.",
        *(["* is a favourite."] if any(job["is_favourite"] for job in jobs) else []),
        "`jobmarket show KEY` gives the link.",
    ]
    console.print("\n" + " ".join(notes), style="dim", soft_wrap=False)


def print_json(jobs: list[Job], currency: str) -> None:
    # ASCII only, so that no control character reaches a terminal.
    print(json.dumps([_record(job, currency) for job in jobs], indent=2), flush=True)


def print_csv(jobs: list[Job], currency: str) -> None:
    writer = csv.writer(sys.stdout, lineterminator="\n")
    writer.writerow(FIELDS)
    writer.writerows(map(_cell, _record(job, currency).values()) for job in jobs)
    # A closed pipe must be met here, where Typer ends quietly, and not at exit.
    sys.stdout.flush()


def _cells(job: Job, pay_heading: str) -> dict[str, Text]:
    words = {
        "key": job["key"],
        "fit": str(job["fit"]),
        "title": _title(job),
        "company": one_line(job["company"], 60),
        "place": job_place(job),
        pay_heading: amount_range(job["annual_min"], job["annual_max"], is_brief=True),
        "age": f"{job['age_days']}d",
        "source": job["source_title"],
        "link": web_address(job["url"]),
    }
    where = " · ".join(filter(None, (words["company"], one_line(words["place"], 32))))
    lines = (Text(words["title"], "bold"), Text(where), Text(one_line(job["fit_reason"]), "dim"))
    return {name: Text(text) for name, text in words.items()} | {"job": Text("\n").join(filter(None, lines))}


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
