import socket

import pytest

pytest.importorskip("dagster_celery", reason="needs the extra `cluster`")

from jobmarket.errors import JobmarketError
from jobmarket.ingest.shards import Shard
from jobmarket.runtime.cluster.dispatch import fetch_on_workers
from jobmarket.runtime.cluster.orders import Orders
from jobmarket.settings import Settings, load_settings

WITH_SECRET = Settings(sources={"github": {"token": "sesame"}}).enabled_sources


@pytest.fixture
def orders(cluster, export):
    export(cluster)
    return Orders(Settings(), "batch")


def test_settings_reach_one_worker_unchanged(orders, home):
    shard = Shard(load_settings(home).enabled_sources | WITH_SECRET, {"greenhouse": ["acme"]})
    orders.place({"one": shard})
    assert orders.take("one") == shard
    with pytest.raises(JobmarketError, match="dropped"):
        orders.take("one")


def test_an_order_from_another_version_is_refused_without_quoting_it(orders):
    orders.place({"one": Shard({"greenhouse": WITH_SECRET["github"]})})
    with pytest.raises(JobmarketError, match="version") as refusal:
        orders.take("one")
    assert "sesame" not in str(refusal.value)


def test_a_new_round_withdraws_the_orders_of_the_last(orders):
    orders.place({"one": Shard()})
    Orders(Settings(), "next").place({"one": Shard()})
    with pytest.raises(JobmarketError, match="dropped"):
        orders.take("one")


def test_a_broker_that_is_down_is_named(instance, export, home):
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        export({"JOBMARKET_CLUSTER__BROKER": f"redis://127.0.0.1:{closed.getsockname()[1]}"})
        with pytest.raises(JobmarketError, match=r"cluster\.broker"):
            fetch_on_workers(home, instance, WITH_SECRET, "batch")
