"""The commands that run the graph."""

import os
import signal
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from jobmarket.archive.location import open_archive
from jobmarket.cli.summary import finish
from jobmarket.cli.terminal import HomeOption, console, errors, showing_progress
from jobmarket.errors import UsageError
from jobmarket.home import HOME_VARIABLE, Home
from jobmarket.runtime.lock import command_lock, writer_lock
from jobmarket.settings import load_settings, write_starter

if TYPE_CHECKING:
    from jobmarket.ingest.spreadsheets import Sheet

RECORDING_SUFFIXES = (".json", ".xml", ".rss", ".gz")


@contextmanager
def _taking_turn(home: Home, command: str) -> Iterator[None]:
    """Refuse bad settings and an unknown archive before anything is written, then take the lock."""
    load_settings(home)
    open_archive(home)
    with showing_progress(), command_lock(home, command):
        if write_starter(home):
            errors.print(f"Wrote your settings to {home.settings_file}")
        yield


@contextmanager
def _writing(home: Home, command: str) -> Iterator[None]:
    with _taking_turn(home, command), writer_lock(home, f"`jobmarket {command}`"):
        yield


def run(home: HomeOption = None) -> None:
    """Fetch every source in the settings, update the history and publish it."""
    place = Home.locate(home)
    with _taking_turn(place, "run"):
        from jobmarket.runtime.running import run_job

        summary = run_job(place, "daily", "run")
    finish(place, summary)


def rebuild(home: HomeOption = None) -> None:
    """Make the warehouse again from the archive, without fetching."""
    place = Home.locate(home)
    if not open_archive(place).sources():
        raise UsageError(f"There is no archive in {place.root} to rebuild from.")
    with _writing(place, "rebuild"):
        from jobmarket.runtime.running import run_job
        from jobmarket.warehouse.preparing import discard

        discard(place.warehouse)
        summary = run_job(place, "build", "rebuild")
    finish(place, summary)


def import_(
    path: Annotated[
        Path, typer.Argument(help="A CSV or xlsx file of postings, or a folder of recorded answers.")
    ],
    home: HomeOption = None,
    day_first: Annotated[
        bool | None, typer.Option("--day-first/--month-first", help="How to read a date such as 03/04/2026.")
    ] = None,
    year_first: Annotated[bool, typer.Option("--year-first", help="Read 26-08-25 as in 2026.")] = False,
    sheet: Annotated[str | None, typer.Option(help="Which sheet of a workbook to read.")] = None,
    encoding: Annotated[
        str | None, typer.Option(help="Of a CSV file, such as cp1252. Else detected.")
    ] = None,
) -> None:
    """Add a JobSpy export, your own sheet or recorded answers, then build and publish, without fetching."""
    place = Home.locate(home)
    if not path.is_file() or path.suffix.lower() in RECORDING_SUFFIXES:
        _import_recordings(place, path)
        return
    from jobmarket.ingest.spreadsheets import DateOrder, Options, read_sheet

    if year_first and day_first is not None:
        raise UsageError("Give only one of --year-first, --day-first and --month-first.")
    orders = {True: DateOrder.DAY_FIRST, False: DateOrder.MONTH_FIRST, None: None}
    order = DateOrder.YEAR_FIRST if year_first else orders[day_first]
    settings = load_settings(place)
    _import_sheet(
        place, read_sheet(path, Options(settings.timezone, settings.currency, order, sheet, encoding))
    )


def _import_sheet(place: Home, sheet: "Sheet") -> None:
    from jobmarket.ingest.spreadsheets import store_applications, store_postings

    with _writing(place, "import"):
        counts = store_postings(open_archive(place), sheet.postings)
        tracked = store_applications(open_archive(place), sheet.postings, load_settings(place).today())
        from jobmarket.runtime.running import run_job

        summary = run_job(place, "build", "import")
    # All of them, since `status` could not tell the rest later.
    for line in [*sheet.remarks, *sheet.problems, *tracked]:
        console.print(line)
    console.print(
        f"Postings: {counts['new']:,} new, {counts['changed']:,} changed, {counts['known']:,} known."
    )
    left_out = f"Rows left out: {len(sheet.problems):,}. Mend them and import the file again."
    finish(place, summary, [left_out] if sheet.problems else [])


def _import_recordings(place: Home, path: Path) -> None:
    with _writing(place, "import"):
        from jobmarket.ingest.recordings import import_recordings

        report = import_recordings(open_archive(place), path)
        from jobmarket.runtime.running import run_job

        summary = run_job(place, "build", "import")
    console.print(f"Imported {report.outcomes.total():,} answers; {report.already_archived:,} were known.")
    finish(place, summary, report.problems)


def demo(
    home: Annotated[Path | None, typer.Option(help="A folder of its own. Else `demo` in your home.")] = None,
    days: Annotated[int, typer.Option(min=2, max=730, help="How long the market has been watched.")] = 180,
    seed: int = 1,
) -> None:
    """Run the same graph on a simulated market, with no network."""
    place = Home.locate(home or Home.locate().root / "demo")
    with showing_progress(), command_lock(place, "demo"), writer_lock(place, "`jobmarket demo`"):
        from jobmarket.ingest.demo import set_up_demo

        set_up_demo(place, days, seed)
        from jobmarket.runtime.running import run_job

        summary = run_job(place, "daily", "demo")
    finish(place, summary, next_step=f"Search it: jobmarket jobs --home {place.root}")


def ui(home: HomeOption = None, port: int = 3000) -> None:
    """Start Dagster's web UI and daemon on this machine, with the schedule and the sensors on."""
    place = Home.locate(home)
    load_settings(place)
    write_starter(place)
    with showing_progress():
        from jobmarket.runtime.instance import instance_folder, open_instance
        from jobmarket.warehouse.dbt_project import SCRIPTS, load_project

        load_project(place)
        open_instance(place).dispose()
    console.print(f"Dagster will be at http://127.0.0.1:{port}. Press Ctrl+C to stop it.")
    os.environ |= {HOME_VARIABLE: str(place.root), "DAGSTER_HOME": str(instance_folder(place))}
    # The command that Dagster offers in its place needs another package, and a project of its own layout.
    os.environ["PYTHONWARNINGS"] = "ignore:Function `dev_command` is superseded"
    os.chdir(place.dagster)
    listening = ["--host", "127.0.0.1", "--port", str(port), "--log-level", "warning"]
    # Started in the background, this is ignored, and Dagster would then ignore SIGTERM too.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    os.execv(SCRIPTS / "dagster", ["dagster", "dev", "--module-name", "jobmarket.definitions", *listening])
