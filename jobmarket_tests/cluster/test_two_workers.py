"""The whole cluster on loopback, beside one machine that is given the same answers."""

import json
import os
import signal
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from datetime import datetime
from urllib.parse import urlsplit

from jobmarket.archive import Archive, Shelf
from jobmarket.archive.journal import read_marks
from jobmarket.archive.location import open_archive
from jobmarket.home import Home
from jobmarket.ingest.rounds import fetch_round, record_lost
from jobmarket.settings import Settings, load_settings
from jobmarket.simulation import Market, MarketPlan
from jobmarket_tests.builds import HISTORY_TABLES, jobmarket, published_rows, write_settings
from jobmarket_tests.sources.server import Server

DAYS = (0, 6, 12)
RATE = CONCURRENCY = 2
# Less than a second, since a request reaches the server a little later than it was let go.
WINDOW_SECONDS = 0.6
MARKET = Market(
    MarketPlan(days=13, companies=32, postings_per_board=8, outage_rate=0, late_board=False, hackernews=False)
)
BOARDS = MARKET.boards["greenhouse"][:8]
SOURCES = {
    "greenhouse": {"boards": BOARDS, "requests_per_second": RATE, "concurrency": CONCURRENCY},
    "remoteok": {"tags": []},
}


class Services(Server):
    """The market on one day. It can hold back the answer to each shard's second board."""

    def __init__(self):
        super().__init__({"*": self.respond, "/alerts": "thanks"})
        self.day, self.arrivals = 0, []
        self.held, self.flowing = threading.Semaphore(0), threading.Event()
        self.flowing.set()
        self.market_lock = threading.Lock()

    def respond(self, request):
        if request.path != "/api":
            self.arrivals.append(time.monotonic())
        if not self.flowing.is_set() and any(f"/{board}/" in request.path for board in BOARDS[2:4]):
            self.held.release()
            self.flowing.wait(60)
        with self.market_lock:
            status, body = MARKET.respond(self.day, request.path, request.query)
        return status, {}, body


def listed(boards, day):
    answers = {board: MARKET.respond(day, f"/v1/boards/{board}/jobs", {})[1] for board in boards}
    return {(board, str(job["id"])) for board, body in answers.items() for job in json.loads(body)["jobs"]}


def timeless(rows):
    return sorted(repr([True if isinstance(v, datetime) else v for v in row]) for row in rows)


def dagster_records(cluster):
    import psycopg2

    with closing(psycopg2.connect(cluster["JOBMARKET_CLUSTER__STORAGE"])) as connection:
        cursor = connection.cursor()
        cursor.execute("select event from event_logs union all select run_body from runs")
        return "\n".join(text for (text,) in cursor)


def test_two_workers_make_the_history_of_one_machine_and_a_killed_one_closes_nothing(
    cluster, instance, start_workers, home, builder, tmp_path
):
    from jobmarket.runtime.cluster.dispatch import fetch_on_workers

    workers = start_workers(2)
    alone, settings = Archive(tmp_path / "alone"), Settings(sources=SOURCES)
    with Services() as services, ThreadPoolExecutor(1) as background:
        tables = {f"sources.{name}": keys | {"base_url": services.url} for name, keys in SOURCES.items()}
        tables["digest"] = {"urls": [services.url.replace("http", "json") + "/alerts"]}
        write_settings(
            home,
            "".join(
                f"[{name}]\n" + "".join(f"{key} = {json.dumps(value)}\n" for key, value in keys.items())
                for name, keys in tables.items()
            ),
        )
        # These days are only fetched, which spares their builds.
        for day in DAYS[:-1]:
            services.day, batch = day, f"day {day}"
            tallies = fetch_on_workers(home, instance, load_settings(home).enabled_sources, batch)
            expected = fetch_round(alone, settings.enabled_sources, batch, MARKET.transport(day))
            assert tallies == expected

        services.day = DAYS[-1]
        services.flowing.clear()
        last_run = background.submit(jobmarket, "run", home, **cluster)
        assert all(services.held.acquire(timeout=120) for _ in workers)
        os.killpg(workers[0].pid, signal.SIGKILL)
        services.flowing.set()
        result = last_run.result(timeout=300)

    said = result.stdout + result.stderr
    assert result.returncode == 3, said + (tmp_path / "workers.log").read_text()
    assert all(f"jobmarket-{worker.pid}@" in dagster_records(cluster) for worker in workers)
    latest = "select board, last_outcome, last_detail from boards where source = 'greenhouse'"
    lost = {board: detail for board, outcome, detail in published_rows(home, latest) if outcome != "ok"}
    assert set(lost) in (set(BOARDS[::2]), set(BOARDS[1::2]))
    (detail,) = set(lost.values())
    assert all("its shard was lost" in text for text in (detail, said))

    still_open = "select board, source_id from postings where source = 'greenhouse' and status = 'open'"
    assert listed(lost, DAYS[-2]) - listed(lost, DAYS[-1])
    assert {row for row in published_rows(home, still_open) if row[0] in lost} >= listed(lost, DAYS[-2])

    kept = {"greenhouse": set(BOARDS) - set(lost)}
    fetch_round(alone, settings.enabled_sources, "last", MARKET.transport(DAYS[-1]), only=kept)
    record_lost(alone, "greenhouse", lost, "last", detail)
    builder.build(alone, settings)
    assert builder.rows("from postings where status = 'closed'")
    for table in HISTORY_TABLES:
        assert timeless(published_rows(home, f"from {table}")) == timeless(builder.rows(f"from {table}"))

    for start in services.arrivals:
        assert sum(0 <= moment - start < WINDOW_SECONDS for moment in services.arrivals) <= RATE

    archive = open_archive(Home(tmp_path / "reader"))
    batches = [table["batch"].to_pylist() for table in archive.scan(Shelf.FETCHES, "greenhouse", ["batch"])]
    assert len(set().union(*batches)) == len(DAYS)
    marked = published_rows(home, "select min(posting_key) from postings where source = 'greenhouse'")[0][0]
    assert jobmarket("mark", home, marked, "saved", **cluster).returncode == 0
    assert read_marks(archive) == {marked: "saved"}
    assert services.posts
    assert list(archive.root.glob("digests/*"))
    assert not any(path.exists() for path in (home.archive, *tmp_path.glob("worker-*/*")))
    # Workers are told where the writer keeps outputs, but share no disk with it.
    assert not list(home.dagster.rglob("shard_*"))

    files = [tmp_path / "workers.log", *(path for path in home.root.rglob("*") if path.is_file())]
    written = [*map(str.encode, (said, dagster_records(cluster))), *(path.read_bytes() for path in files)]
    passwords = [urlsplit(cluster[f"JOBMARKET_CLUSTER__{name}"]).password for name in ("BROKER", "STORAGE")]
    for secret in (*passwords, cluster["JOBMARKET_ARCHIVE__SECRET_KEY"]):
        assert not any(secret.encode() in text for text in written)
