"""A round ends, and its shards stop, whichever process goes away."""

import os
import signal
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor

import psutil
import pytest

pytest.importorskip("dagster_celery", reason="needs the extra `cluster`")

import dagster as dg

from jobmarket.archive import ArchiveMemory
from jobmarket.archive.location import open_archive
from jobmarket.errors import JobmarketError
from jobmarket.observations import Outcome
from jobmarket.runtime.cluster.dispatch import fetch_on_workers
from jobmarket.runtime.cluster.orders import Orders
from jobmarket.settings import load_settings
from jobmarket_tests.builds import write_settings
from jobmarket_tests.sources.server import Server

WRITER = """
import sys
from pathlib import Path
from jobmarket.home import Home
from jobmarket.runtime.cluster.dispatch import fetch_on_workers
from jobmarket.runtime.instance import open_instance
from jobmarket.settings import load_settings

home = Home(Path(sys.argv[1]))
fetch_on_workers(home, open_instance(home), load_settings(home).enabled_sources, "killed")
"""


@pytest.fixture
def asked(home):
    """Released by each request for the home's one board, which is not answered."""
    arrived, ended = threading.Semaphore(0), threading.Event()

    def hold(_):
        arrived.release()
        ended.wait(120)

    with Server({"*": hold}) as server:
        write_settings(home, f'[sources.greenhouse]\nboards = ["acme"]\nbase_url = "{server.url}"\n')
        yield arrived
        ended.set()


def lose_round(home, instance, batch):
    """The reason that the archive gives."""
    tallies = fetch_on_workers(home, instance, load_settings(home).enabled_sources, batch)
    assert tallies["greenhouse"].outcomes == {Outcome.FAILED: 1}
    return ArchiveMemory(open_archive(home), "greenhouse").fetches()["acme"][-1].detail


def test_a_round_without_workers_ends_and_leaves_no_order(asked, home, instance):
    assert "no `jobmarket worker`" in lose_round(home, instance, "batch")
    with pytest.raises(JobmarketError, match="dropped"):
        Orders(load_settings(home), "batch").take("shard_1")


def test_a_shard_stops_with_its_writer_its_process_or_its_worker(asked, home, instance, start_workers):
    worker = psutil.Process(start_workers(1)[0].pid)
    with subprocess.Popen([sys.executable, "-c", WRITER, home.root]) as writer:
        was_asked = asked.acquire(timeout=120)
        writer.kill()
    assert was_asked
    (orphan,) = worker.children()

    with ThreadPoolExecutor(1) as background:
        second = background.submit(lose_round, home, instance, "second")
        assert asked.acquire(timeout=120)
        assert not orphan.is_running()
        assert instance.get_runs()[-1].status == dg.DagsterRunStatus.FAILURE
        # A worker that answers is waited for, however silent its shard is.
        with pytest.raises(TimeoutError):
            second.result(load_settings(home).cluster.patience_seconds + 2)
        worker.children()[0].kill()
        assert "a worker dropped it" in second.result(60)

        third = background.submit(lose_round, home, instance, "third")
        assert asked.acquire(timeout=120)
        # As Ctrl+C does.
        os.killpg(worker.pid, signal.SIGINT)
        worker.wait(20)
        assert "its shard was lost" in third.result(60)
