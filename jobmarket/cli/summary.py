"""The few lines that a run ends with, and its exit code."""

from collections import defaultdict
from collections.abc import Sequence
from typing import TYPE_CHECKING, NoReturn

import typer
from rich.table import Table

from jobmarket.cli.terminal import console, errors, say_if_simulated
from jobmarket.errors import Fault
from jobmarket.home import Home
from jobmarket.outputs.published import open_published
from jobmarket.outputs.words import first_few
from jobmarket.settings import load_settings
from jobmarket.sql import query, scalar

if TYPE_CHECKING:
    from jobmarket.runtime.running import RunSummary

NOTHING_PUBLISHED = 1
PUBLISHED_WITH_FAULTS = 3
MOST_LINES = 12


def finish(home: Home, summary: "RunSummary", problems: Sequence[str] = (), next_step: str = "") -> NoReturn:
    say_if_simulated(home)
    if summary.is_published:
        _print_counts(home)
    lines = [*problems, *_fault_lines(summary.faults)]
    for line in lines[:MOST_LINES]:
        console.print(line, style="yellow")
    if len(lines) > MOST_LINES:
        console.print(f"... and {len(lines) - MOST_LINES} more. See `jobmarket status`.", style="yellow")
    if summary.failure:
        errors.print(f"The run failed: {summary.failure}", style="red")
    if not summary.is_published:
        errors.print("Nothing was published; the last published copy is as it was.", style="red")
        errors.print("If the warehouse is at fault, `jobmarket rebuild` makes it again from the archive.")
        raise typer.Exit(NOTHING_PUBLISHED)
    if not (load_settings(home).watch.countries or home.simulation_plan.exists()):
        console.print(
            f'To see only jobs where you can work, set countries = ["US", "DE"] under [watch] '
            f"in {home.settings_file}"
        )
    console.print(f"Published {home.published_database}")
    if home.report.exists():
        console.print(f"The report: {home.report.as_uri()}")
    if next_step:
        console.print(next_step)
    has_errors = problems or summary.failure or not all(fault.only_warns for fault in summary.faults)
    raise typer.Exit(PUBLISHED_WITH_FAULTS if has_errors else 0)


def _fault_lines(faults: Sequence[Fault]) -> list[str]:
    """Errors first, and boards that failed alike on one line."""
    alike = defaultdict(list)
    for fault in sorted(faults, key=lambda fault: fault.only_warns):
        alike["Warning" if fault.only_warns else "Failed", fault.message].append(fault.subject)
    return [f"{kind}: {first_few(subjects)}: {message}" for (kind, message), subjects in alike.items()]


def _print_counts(home: Home) -> None:
    with open_published(home.published_database) as published:
        rows = query(
            published,
            """
            select
                source,
                count(*) filter (status = 'open') as open,
                count(*) filter (status = 'closed') as closed,
                count(*) filter (status = 'unknown') as unknown,
                count(*) filter (status = 'open' and is_watched) as watched
            from postings group by source order by source
            """,
        )
        followed = scalar(
            published, "select count(*) from boards where origin = 'catalog' and is_in_settings"
        )
    if not rows:
        console.print("No postings yet.")
        return
    table = Table("source", box=None)
    for status in ("open", "closed", "unknown", "open for you"):
        table.add_column(status, justify="right")
    for source, *counts in map(dict.values, rows):
        table.add_row(source, *(f"{count:,}" for count in counts))
    console.print(table)
    if followed:
        console.print(
            f"Boards followed from the catalog: {followed:,}. `jobmarket status` says how far scouting is."
        )
