import subprocess
import sys

import pytest

from jobmarket.cli.worker import worker
from jobmarket.errors import UsageError
from jobmarket.settings import load_settings
from jobmarket_tests.builds import write_settings

ARCHIVE = '[archive]\nurl = "s3://bucket"\naccess_key = "name"\nsecret_key = "sesame"\n'
CLUSTER = '[cluster]\nbroker = "redis://:sesame@127.0.0.1"\nstorage = "postgresql://me:sesame@127.0.0.1"\n'


@pytest.fixture(autouse=True)
def _as_if_installed(monkeypatch):
    monkeypatch.setattr("jobmarket.settings.cluster.find_spec", bool)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (CLUSTER, "cluster: needs an archive"),
        (ARCHIVE.replace("s3://", "s3://name:sesame@"), "archive.url: should be"),
        (ARCHIVE + 'endpoint = "http://name:sesame@127.0.0.1"', "archive.endpoint: should hold no keys"),
        (ARCHIVE.replace('"name"', '""'), "archive.access_key"),
        (ARCHIVE + CLUSTER.replace("redis:", "amqp:"), "cluster.broker: should start"),
        (ARCHIVE + CLUSTER.replace("postgresql:", "mysql:"), "cluster.storage: should start"),
    ],
)
def test_a_mistake_is_named_without_its_secret(home, text, message):
    write_settings(home, text)
    with pytest.raises(UsageError, match=message) as refusal:
        load_settings(home)
    assert "sesame" not in str(refusal.value)


def test_without_the_extra_the_settings_say_what_to_install(home, monkeypatch):
    monkeypatch.setattr("jobmarket.settings.cluster.find_spec", lambda _: None)
    write_settings(home, ARCHIVE + CLUSTER)
    with pytest.raises(UsageError, match=r"jobmarket\[cluster\]"):
        load_settings(home)


def test_a_demo_never_uses_the_real_archive(home):
    write_settings(home, ARCHIVE + CLUSTER)
    home.simulation_plan.touch()
    settings = load_settings(home)
    assert (settings.archive, settings.cluster) == (None, None)


def test_a_worker_needs_a_cluster(home):
    with pytest.raises(UsageError, match=r"\[cluster\]"):
        worker(home.root)


def test_one_machine_imports_none_of_the_extra():
    code = "import sys, jobmarket.cli.main, jobmarket.runtime.running; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert not {"celery", "redis", "s3fs", "botocore", "dagster_postgres"} & set(loaded)
