"""python -m benchmarks.faults FOLDER: seeded mishaps, after each of which the history must still be true."""

import os
import random
import resource
import shutil
import signal
import subprocess
import time
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from datetime import UTC, datetime, timedelta
from pathlib import Path
from typing import Any

import typer

from benchmarks.stage import Stage, record, staged
from jobmarket.archive import Archive
from jobmarket.home import Home
from jobmarket.ingest.demo import simulated_answers
from jobmarket.ingest.recordings import archive_answers
from jobmarket.outputs.published import open_published
from jobmarket.simulation import Market, MarketPlan
from jobmarket.warehouse.dbt_project import SCRIPTS

PAST_DAYS = 200
COMMANDS = ["run", "import", "rebuild"]
COMPARED = ["postings", "posting_history", "posting_spells", "fetches", "boards"]
COMPARED += ["hn_stories", "jobs", "time_to_close"]
PUBLISHED = (0, 3)


class Harness:
    def __init__(self, stage: Stage, folder: Path, seed: int) -> None:
        self.stage, self.folder, self.dice = stage, folder, random.Random(seed)
        self.home, self.reference = Home(folder / "home"), Home(folder / "reference")
        self.unrecorded_days = self.dice.sample(range(PAST_DAYS), PAST_DAYS)
        self.kills: Counter[str] = Counter()
        stage.day = PAST_DAYS
        stage.join_catalog()
        stage.point(self.home)
        stage.point(self.reference)
        self.run_seconds = self.complete("run")

    def start(self, command: str, home: Home | None = None, **options: Any) -> subprocess.Popen[bytes]:
        arguments: list[str | Path] = [SCRIPTS / "jobmarket", command, "--home", (home or self.home).root]
        if command == "run":
            self.stage.day += 1
        elif command == "import":
            record(self.stage.market, self.unrecorded_days.pop(), self.folder / "recorded")
            arguments.append(self.folder / "recorded")
        return _spawn(arguments, **options)

    def complete(self, command: str, home: Home | None = None) -> float:
        began = time.monotonic()
        _expect(self.start(command, home), PUBLISHED)
        return time.monotonic() - began

    def kill(self, command: str) -> None:
        """At a random time, or just after a write begins: chance alone would seldom hit those moments."""
        moments = {
            "anywhere": (None, self.run_seconds * 0.8),
            "loading": (self.home.warehouse.parent, 1.0),
            "building": (self.home.warehouse.parent, self.run_seconds * 0.5),
            "publishing": (self.home.published_database.parent, 0.4),
        }
        if command != "rebuild":
            moments["archiving"] = (self.home.archive, 0.01)
        if command == "run":
            moments["scouting"] = (self.home.archive / "fetches" / "greenhouse", 2.0)
        moment = self.dice.choice(list(moments))
        watched, longest_delay = moments[moment]
        before = _state_of(watched)
        process = self.start(command)
        while watched and process.poll() is None and _state_of(watched) == before:
            time.sleep(0.003)
        time.sleep(self.dice.uniform(0, longest_delay))
        # Killing the parent alone leaves dbt running for the next run to meet.
        kill = self.dice.choice([os.killpg, os.killpg, os.kill])
        with suppress(ProcessLookupError):
            kill(process.pid, signal.SIGKILL)
        process.communicate()
        if process.returncode == -signal.SIGKILL:
            self.kills[f"{command}, {moment}"] += 1
        self.check_published_is_whole()

    def fill_the_disk(self) -> None:
        """A cap on file size fails writes as a full disk does, and needs no privilege."""
        size = self.dice.choice([20_000, 300_000, 2_000_000])
        capped = self.start("run", preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (size, size)))
        _expect(capped, [1])
        self.check_published_is_whole()

    def run_twice_at_once(self) -> None:
        for process in [self.start("run"), self.start("run")]:
            _expect(process, PUBLISHED)

    def poll_during_a_run(self) -> None:
        environment = {"JOBMARKET_HOME": str(self.home.root), "DAGSTER_HOME": str(self.home.dagster)}
        poll = ["job", "execute", "--module-name", "jobmarket.definitions", "--job", "poll_remoteok"]
        daily = self.start("run")
        _expect(_spawn([SCRIPTS / "dagster", *poll], env=os.environ | environment), [0])
        _expect(daily, PUBLISHED)

    def set_the_clock_back(self) -> None:
        """By archiving a day as a clock that ran an hour ahead would have."""
        self.stage.day += 1
        ahead = datetime.now(UTC) + timedelta(hours=1)
        answers = simulated_answers(self.stage.market, range(self.stage.day, self.stage.day + 1))
        archive_answers(
            Archive(self.home.archive),
            (
                (source, board, ahead, answer)
                for source, board, _, answer in answers
                if source != "hackernews"
            ),
        )

    def corrupt_the_warehouse(self) -> None:
        """Past its header, so that it may still open."""
        size = self.home.warehouse.stat().st_size
        with self.home.warehouse.open("r+b") as file:
            file.seek(self.dice.randrange(size // 8, size // 2))
            file.write(self.dice.randbytes(size // 4))

    def check_published_is_whole(self) -> None:
        tables = _history_of(self.home)
        keys = [
            {row[0] for row in tables[name]} for name in ("postings", "posting_history", "posting_spells")
        ]
        assert set() != keys[0] == keys[1] == keys[2], "the published copy is not whole"
        if self.home.report.exists():
            assert self.home.report.read_bytes().rstrip().endswith(b"</html>"), "the report is not whole"

    def check_next_run_equals_a_rebuild(self) -> None:
        self.complete("run")
        shutil.rmtree(self.reference.archive, ignore_errors=True)
        shutil.copytree(self.home.archive, self.reference.archive)
        self.complete("rebuild", self.reference)
        found, rebuilt = _history_of(self.home), _history_of(self.reference)
        differing = [name for name in COMPARED if found[name] != rebuilt[name]]
        assert any("catalog" in board for board in found["boards"]), "scouting has found nothing"
        assert not differing, f"these differ from a rebuild: {differing}"

    @property
    def other_mishaps(self) -> list[Callable[[], None]]:
        return [
            self.fill_the_disk,
            self.run_twice_at_once,
            self.poll_during_a_run,
            self.corrupt_the_warehouse,
            self.set_the_clock_back,
        ]


def _spawn(arguments: Sequence[str | Path], **options: Any) -> subprocess.Popen[bytes]:
    return subprocess.Popen(
        arguments, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, start_new_session=True, **options
    )


def _expect(process: subprocess.Popen[bytes], codes: Sequence[int]) -> None:
    output = process.communicate()[0].decode()
    assert process.returncode in codes, f"{process.args!r} exited with {process.returncode}:\n{output}"


def _state_of(folder: Path | None) -> list[tuple[str, int]]:
    with suppress(FileNotFoundError):
        return [(path.name, path.stat().st_mtime_ns) for path in folder.rglob("*")] if folder else []
    return []


def _history_of(home: Home) -> dict[str, list[tuple[Any, ...]]]:
    with open_published(home.published_database) as published:
        return {name: published.sql(f"from {name} order by all").fetchall() for name in COMPARED}


@contextmanager
def harness_in(folder: Path, seed: int) -> Iterator[Harness]:
    start = datetime.now(UTC).replace(microsecond=0) - timedelta(days=PAST_DAYS + 1)
    plan = MarketPlan(seed, start, days=3 * PAST_DAYS, companies=4, edit_rate=0.03, outage_rate=0)
    with staged(Market(plan), folder / "stage") as stage:
        yield Harness(stage, folder, seed)


def main(
    folder: Path, kills: int = 100, kills_per_recovery: int = 1, others: bool = True, seed: int = 1
) -> None:
    """FOLDER must be new. It is left behind, to look into after a failure."""
    folder.mkdir(parents=True)
    with harness_in(folder.resolve(), seed) as harness:
        while harness.kills.total() < kills:
            for _ in range(kills_per_recovery):
                harness.kill(harness.dice.choice(COMMANDS))
            harness.check_next_run_equals_a_rebuild()
            print(f"Recovered after {harness.kills.total()} kills", flush=True)
        print(dict(sorted(harness.kills.items())))
        for mishap in harness.other_mishaps if others else []:
            mishap()
            harness.check_next_run_equals_a_rebuild()
            print(f"Recovered after {mishap.__name__}", flush=True)


if __name__ == "__main__":
    typer.run(main)
