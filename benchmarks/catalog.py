"""python -m benchmarks.catalog FOLDER: a week of scouting a simulated catalog, on a simulated clock."""

import asyncio
import json
import random
import re
import selectors
import time
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from datetime import UTC, datetime, timedelta
from email.utils import format_datetime
from itertools import pairwise
from pathlib import Path
from typing import Any, NamedTuple
from uuid import UUID

import httpx
import typer

from jobmarket.archive import Archive, ArchiveMemory
from jobmarket.ingest.rounds import fetch_round
from jobmarket.ingest.scouting.scout import Scouting
from jobmarket.progress import progress
from jobmarket.settings import Settings
from jobmarket.sources import BOARD_SOURCES

# Those with postings, and the seconds that an answer takes. The other services' live boards are empty.
LATENCIES = {"greenhouse": 0.4, "lever": 0.8, "ashby": 1.2}
EMPTY = {
    "workable": b'{"jobs": []}',
    "workday": b'{"jobPostings": []}',
    "personio": b"<workzag-jobs/>",
    "teamtailor": b'{"items": []}',
    "rippling": b"[]",
}
# So 1.7% of the postings, and of the boards with a watched one, are new each day.
LIFE_DAYS = 60
WATCHED_TITLES = ["Data Engineer", "Senior Data Engineer", "Analytics Engineer", "ETL Developer"]
OTHER_TITLES = ["Account Executive", "Software Engineer", "Nurse", "Recruiter", "Designer"] * 4 + [
    "Data Analyst"
]


class Posting(NamedTuple):
    source_id: str
    title: str


class SimulatedCatalog:
    """The real catalog's boards. Half are dead, however well known; a live one in nine is hiring."""

    def __init__(self, days: int, seed: int = 1) -> None:
        self.seed, self.day = seed, 0
        self.start = datetime.now(UTC) - timedelta(days=days + 1)
        # By source, the seconds at which it was asked today.
        self.asked: defaultdict[str, list[float]] = defaultdict(list)

    def postings(self, source: str, board: str) -> list[Posting] | None:
        """None for a dead board."""
        dice = random.Random(f"{self.seed} {source} {board}")
        if dice.random() < 0.5:
            return None
        age = self.day + dice.randrange(LIFE_DAYS)
        term = random.Random(f"{self.seed} {source} {board} {age // LIFE_DAYS}")
        watched = [
            Posting(str(UUID(int=term.getrandbits(128))), term.choice(WATCHED_TITLES))
            for _ in range(term.choice([1, 1, 1, 2, 4]) if term.random() < 1 / 9 else 0)
        ]
        others = []
        for _ in range(round(dice.expovariate(1 / (80 if watched else 25)))):
            number = dice.getrandbits(120) * ((self.day + dice.randrange(LIFE_DAYS)) // LIFE_DAYS + 1)
            others.append(Posting(str(UUID(int=number)), dice.choice(OTHER_TITLES)))
        return watched + others

    async def respond(self, request: httpx.Request) -> httpx.Response:
        source, now = request.url.host.partition(".")[0], asyncio.get_running_loop().time()
        self.asked[source].append(now)
        await asyncio.sleep(LATENCIES.get(source, 0.5))
        named = re.search(r"/(?:boards|postings|job-board)/([^/]+)", request.url.path)
        postings = self.postings(source, named[1].lower() if named else str(len(self.asked[source])))
        body = b"" if postings is None else EMPTY.get(source) or _listing(source, postings)
        date = format_datetime(self.start + timedelta(days=self.day, seconds=now), usegmt=True)
        status = httpx.codes.NOT_FOUND if postings is None else httpx.codes.OK
        return httpx.Response(status, headers={"Date": date}, stream=httpx.ByteStream(body))


def _listing(source: str, postings: Sequence[Posting]) -> bytes:
    title, text = {"greenhouse": ("title", "content"), "lever": ("text", "description")}.get(
        source, ("title", "descriptionHtml")
    )
    jobs = [{"id": each.source_id, title: each.title, text: "<p>You write SQL.</p>"} for each in postings]
    return json.dumps(jobs if source == "lever" else {"jobs": jobs}).encode()


class _Skipping(selectors.DefaultSelector):
    now = 0.0

    def select(self, timeout: float | None = None) -> list[Any]:
        # Never nothing, or a wait that rounds to nothing would never end.
        self.now += max(timeout or 0, 1e-6)
        return super().select(0)


class _SimulatedLoop(asyncio.SelectorEventLoop):
    """Its clock jumps to the next timer, so that waiting costs nothing."""

    def __init__(self) -> None:
        self._skipping = _Skipping()
        super().__init__(self._skipping)

    def time(self) -> float:
        return self._skipping.now


@contextmanager
def simulated_time() -> Iterator[None]:
    class Policy(asyncio.DefaultEventLoopPolicy):
        def new_event_loop(self) -> asyncio.AbstractEventLoop:
            return _SimulatedLoop()

    asyncio.set_event_loop_policy(Policy())
    try:
        yield
    finally:
        asyncio.set_event_loop_policy(None)


class Day(NamedTuple):
    # By source: the watched postings that are open, and those of them that are in the archive.
    watched: Mapping[str, int]
    found: Mapping[str, int]
    # By source: its two closest requests, as a share of its rate limit.
    pace: Mapping[str, float]
    minutes: float


def scout_daily(folder: Path, sources: Sequence[str], days: int, minutes: float = 10) -> Iterator[Day]:
    """With the default limits and no named board. Nothing leaves the process."""
    tables = {name: {"boards": [], "base_url": f"http://{name}.invalid"} for name in sources}
    settings = Settings.model_validate({"sources": tables, "catalog": {"minutes": minutes}})
    archive, catalog = Archive(folder / "archive"), SimulatedCatalog(days)
    for day in range(days):
        catalog.day, catalog.asked = day, defaultdict(list)
        scouting = Scouting.of(settings, is_first_run=day == 0)
        transport = httpx.MockTransport(catalog.respond)
        with simulated_time():
            fetch_round(archive, settings.enabled_sources, f"day {day}", transport, scouting=scouting)
        watched = {
            source: {
                posting.source_id
                for board in BOARD_SOURCES[source].catalog()
                for posting in catalog.postings(source, board) or ()
                if posting.title in WATCHED_TITLES
            }
            for source in sources
            if source in LATENCIES
        }
        pace = {
            name: 1 / min(b - a for a, b in pairwise(catalog.asked[name])) / table.requests_per_second
            for name, table in settings.enabled_sources.items()
        }
        yield Day(
            {source: len(ids) for source, ids in watched.items()},
            {
                source: len(ids & ArchiveMemory(archive, source).stored_ids())
                for source, ids in watched.items()
            },
            pace,
            max(times[-1] for times in catalog.asked.values()) / 60,
        )


def main(folder: Path, days: int = 7) -> None:
    """FOLDER must be new."""
    folder.mkdir(parents=True)
    # It would say each day that the simulated clock is not this machine's.
    progress.disabled = True
    began = time.process_time()
    for number, day in enumerate(scout_daily(folder, list(BOARD_SOURCES), days), 1):
        share = sum(day.found.values()) / sum(day.watched.values())
        each = ", ".join(f"{source} {day.found[source]} of {count}" for source, count in day.watched.items())
        print(
            f"Day {number}: found {share:.1%} ({each}) in {day.minutes:.1f} minutes; "
            f"fastest pace {max(day.pace.values()):.3f} of a limit",
            flush=True,
        )
    print(f"{time.process_time() - began:.0f} s of CPU")


if __name__ == "__main__":
    typer.run(main)
