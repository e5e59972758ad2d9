import socket
import threading
from types import SimpleNamespace

import pytest

pytest.importorskip("dagster_celery", reason="needs the extra `cluster`")

from jobmarket.errors import JobmarketError
from jobmarket.ingest.shards import Shard
from jobmarket.runtime.cluster.executor import Pulse, WatchedTask
from jobmarket.runtime.cluster.orders import Orders, decode, encode
from jobmarket.settings import Settings, load_settings


@pytest.fixture
def orders(cluster, export):
    export(cluster)
    return Orders(Settings(), "batch")


def test_settings_reach_a_worker_unchanged(home):
    with_secret = Settings(sources={"github": {"token": "sesame"}}).enabled_sources
    shard = Shard(load_settings(home).enabled_sources | with_secret, {"greenhouse": ["acme"]})
    assert decode(encode(shard)) == shard


def test_an_order_from_another_version_is_refused_without_quoting_it():
    with pytest.raises(JobmarketError, match="version") as refusal:
        decode('{"sources": {"github": {"new_token": "sesame"}}, "boards": {}}')
    assert "sesame" not in str(refusal.value)


def test_a_shard_that_nobody_takes_is_given_up_and_cannot_be_taken_later(orders):
    with orders.placed({"one": Shard()}):
        queued = SimpleNamespace(ready=lambda: False)
        assert WatchedTask(queued, "one", orders, Pulse(float("-inf"))).ready()
        with pytest.raises(JobmarketError, match="withdrawn"), orders.taken("one"):
            pass


def test_a_new_round_stops_the_workers_of_the_last(orders, monkeypatch):
    stopped = threading.Event()
    monkeypatch.setattr("os._exit", lambda _: stopped.set())
    next_round = Orders(Settings(), "next")
    with orders.placed({"one": Shard()}), orders.taken("one"), next_round.placed({"one": Shard()}):
        assert stopped.wait(10)


def test_a_broker_that_is_down_is_named(cluster, export):
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        export(cluster | {"JOBMARKET_CLUSTER__BROKER": f"redis://127.0.0.1:{closed.getsockname()[1]}"})
        orders = Orders(Settings(), "batch")
        with pytest.raises(JobmarketError, match=r"cluster\.broker"), orders.placed({"one": Shard()}):
            pass
