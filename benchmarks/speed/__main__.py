"""python -m benchmarks.speed FOLDER --dlt-python PATH"""

import shutil
from collections.abc import Iterator
from dataclasses import replace
from datetime import UTC, datetime, timedelta
from itertools import pairwise
from pathlib import Path
from typing import Annotated

import typer

from benchmarks.speed.timing import Cost, jobmarket, measure, milestones
from benchmarks.stage import Stage, record, staged
from jobmarket.archive import Archive
from jobmarket.home import Home
from jobmarket.ingest.demo import simulated_answers
from jobmarket.ingest.recordings import archive_answers
from jobmarket.simulation import Market, MarketPlan
from jobmarket.warehouse.dbt_project import DBT_EXECUTABLE, dbt_environment, load_project

# What is measured, the result and the target.
Row = tuple[str, str, str]
POSTINGS_PER_BOARD = 1_000
NO_TELEMETRY = {"RUNTIME__DLTHUB_TELEMETRY": "false"}


def ending_today(plan: MarketPlan) -> MarketPlan:
    return replace(plan, start=datetime.now(UTC).replace(microsecond=0) - timedelta(days=plan.days))


def against(cost: Cost, baseline: Cost) -> str:
    return f"{cost.seconds / baseline.seconds:.1f} times ({cost.seconds:.1f} s, {baseline.seconds:.1f} s)"


def size_of(folder: Path) -> int:
    return sum(path.stat().st_size for path in folder.rglob("*") if path.is_file())


def run_day(stage: Stage, home: Home, day: int) -> Cost:
    stage.point(home)
    stage.prepare(day)
    cost = jobmarket("run", home)
    done = milestones(home)
    durations = (end - start for start, end in pairwise([0, *done.values()]))
    steps = sorted(zip(durations, done, strict=True), reverse=True)
    slowest = ", ".join(f"{name} {seconds:.1f}" for seconds, name in steps[:10])
    typer.echo(f"{home.root.name}, day {day}: {cost}. Slowest, in seconds: {slowest}", err=True)
    return cost


def small_watch(folder: Path) -> Iterator[Row]:
    home, market = (
        Home(folder / "small"),
        Market(ending_today(MarketPlan(days=201, companies=5, outage_rate=0))),
    )
    with staged(market, folder / "stage") as stage:
        stage.point(home)
        stage.day = 200
        jobmarket("run", home)
        build = [DBT_EXECUTABLE, "build", "--exclude-resource-type", "unit_test"]
        # Runs this short are noisy, so each is the median of five, taken in turns.
        turns = [
            (jobmarket("run", home), measure(build, dbt_environment(home, load_project(home).folder)))
            for _ in range(5)
        ]
    idle, bare = (sorted(costs)[2] for costs in zip(*turns, strict=True))
    yield "A run with nothing to do, against a bare `dbt build`", against(idle, bare), "at most 2"
    for day in range(200):
        record(market, day, folder / "recorded")
    imported = jobmarket("import", home, folder / "recorded")
    yield "Importing 200 days of a small watch, against that run", against(imported, idle), "at most 3"


def beside_dlt(folder: Path, boards: int, dlt_python: Path, steady_days: list[Cost]) -> Iterator[Row]:
    def dlt(mode: str) -> Cost:
        (folder / mode).mkdir(exist_ok=True)
        script = Path(__file__).with_name("dlt_load.py")
        cost = measure([dlt_python, script, folder / mode, mode, *stage.board_urls], NO_TELEMETRY)
        # Its own clock, which leaves out its imports.
        return cost._replace(seconds=float(cost.output.split()[-1]))

    home, size = Home(folder / "large"), f"{boards * POSTINGS_PER_BOARD:,}"
    with staged(Market(ending_today(MarketPlan.benchmark(boards))), folder / "stage") as stage:
        first, dlt_first = run_day(stage, home, 0), [dlt("default"), dlt("tuned")]
        steady, peers = run_day(stage, home, 1), [dlt("default"), dlt("tuned")]
        history = milestones(home)["snapshots/postings_snapshot"]
        before = size_of(home.archive)
        jobmarket("run", home)
    steady_days.append(steady)
    yield f"dlt at {size}, a steady day: default; tuned", "; ".join(map(str, peers)), ""
    yield "dlt, first load: default; tuned", "; ".join(map(str, dlt_first)), ""
    ratios = "; ".join(f"{peer.seconds / history:.1f}" for peer in peers)
    yield (
        "Bytes to SCD2 history, times as fast as dlt: default; tuned",
        f"{ratios} ({history:.1f} s)",
        "at least 8",
    )
    yield "The whole run, a steady day", str(steady), "under dlt's time, and 1.8 GB"
    yield "The whole run, first load", str(first), "under 1.8 GB"
    growth = (size_of(home.archive) - before) / boards / POSTINGS_PER_BOARD
    yield "Archive growth on a day without changes", f"{growth:.0f} bytes a posting", "at most 50"


def ten_times_as_many(folder: Path, boards: int, steady_days: list[Cost]) -> Iterator[Row]:
    home, size = Home(folder / "largest"), f"{10 * boards * POSTINGS_PER_BOARD:,}"
    with staged(Market(ending_today(MarketPlan.benchmark(10 * boards))), folder / "stage") as stage:
        yield f"First load at {size}", str(run_day(stage, home, 0)), ""
        steady = run_day(stage, home, 1)
    steady_days.append(steady)
    yield f"A steady day at {size}", str(steady), "under 4 GB"
    yield "The report at that size", f"{home.report.stat().st_size / 1e6:.1f} MB", "under 10"


def a_year_behind(folder: Path, boards: int) -> Iterator[Row]:
    market = Market(ending_today(MarketPlan.benchmark(boards, days=367)), kept_bytes=2**31)
    young, old = Home(folder / "young"), Home(folder / "old")
    archive_answers(Archive(old.archive), simulated_answers(market, range(365)))
    with staged(market, folder / "stage") as stage:
        costs = [[run_day(stage, home, day) for day in (365, 366)][-1] for home in (old, young)]
    size = f"{boards * POSTINGS_PER_BOARD:,}"
    yield f"A day at {size} with a year behind it, against without", against(*costs), "at most 1.5"


def main(
    folder: Path,
    dlt_python: Annotated[Path, typer.Option()],
    boards: int = 100,
    parts: str = "million,dlt,small,year",
) -> None:
    """FOLDER must be new, and have room for 30 GB. Each board has 1,000 postings."""
    steady_days: list[Cost] = []
    work = {
        "small": lambda: small_watch(folder),
        "dlt": lambda: beside_dlt(folder, boards, dlt_python, steady_days),
        "million": lambda: ten_times_as_many(folder, boards, steady_days),
        "year": lambda: a_year_behind(folder, boards // 5),
    }
    folder = folder.resolve()
    print("| Measure | Result | Target |\n|---|---|---|")
    for part in parts.split(","):
        folder.mkdir(parents=True)
        for row in work[part]():
            print(f"| {' | '.join(row)} |", flush=True)
        shutil.rmtree(folder)
    if len(steady_days) == 2:
        ratio = against(max(steady_days), min(steady_days))
        print(f"| A steady day at ten times the postings | {ratio} | at most 12 |")


typer.run(main)
