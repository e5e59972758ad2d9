"""A home whose sources are a simulated market: its past is archived, and its last day answers fetches."""

import json
from collections.abc import Iterator
from datetime import UTC, datetime, timedelta

import httpx
import msgspec

from jobmarket.archive import Archive
from jobmarket.errors import UsageError
from jobmarket.files import write_whole
from jobmarket.home import Home
from jobmarket.ingest.recordings import archive_answers
from jobmarket.observations import Answer, Outcome
from jobmarket.progress import progress
from jobmarket.simulation import Market, MarketPlan
from jobmarket.sources import SOURCES, read_recorded


def set_up_demo(home: Home, days: int, seed: int) -> None:
    """Fill a new home. One that is a demo already is left as it is."""
    if not home.simulation_plan.exists():
        if home.settings_file.exists() or home.archive.exists():
            raise UsageError(f"{home.root} is a real home. Give the demo a folder of its own.")
        start = datetime.now(UTC).replace(microsecond=0) - timedelta(days=days - 1)
        write_whole(home.simulation_plan, msgspec.json.encode(MarketPlan(seed, start, days)))
    # The settings come last, so that a demo that was stopped half-way is finished next time.
    if not home.settings_file.exists():
        market = _market_of(home)
        archive_answers(Archive(home.archive), simulated_answers(market, range(market.plan.days - 1)))
        write_whole(home.settings_file, simulated_settings(market).encode())


def simulated_answers(market: Market, days: range) -> Iterator[tuple[str, str, datetime, Answer]]:
    for day in days:
        progress.info("Simulating: day %d of %d", day + 1, market.plan.days)
        for source, board, status, body in market.answers(day):
            refused = Answer(Outcome.FAILED, detail=f"HTTP {status}")
            answer = read_recorded(SOURCES[source], body) if status == httpx.codes.OK else refused
            yield source, board, market.observed_at(day), answer


def simulated_settings(market: Market) -> str:
    tables = {source: f"boards = {json.dumps(boards)}\n" for source, boards in market.boards.items()}
    tables |= {source: "" for source in ("remoteok", "hackernews") if getattr(market.plan, source)}
    return "# A simulated market. Nothing in this home is real, and its runs use no network.\n" + "".join(
        f"\n[sources.{source}]\n{keys}requests_per_second = 10000\n" for source, keys in tables.items()
    )


def simulated_transport(home: Home) -> httpx.AsyncBaseTransport | None:
    if not home.simulation_plan.exists():
        return None
    market = _market_of(home)
    return market.transport(market.plan.days - 1)


def _market_of(home: Home) -> Market:
    return Market(msgspec.json.decode(home.simulation_plan.read_bytes(), type=MarketPlan))
