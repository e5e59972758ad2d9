"""A bucket, a database and a broker on the servers that `scripts/cluster` starts."""

import os
import signal
import subprocess
import time
from contextlib import closing, suppress
from urllib.parse import urlsplit
from uuid import uuid4

import pytest

from jobmarket.runtime.instance import STORAGE_VARIABLE, open_instance
from jobmarket.warehouse.dbt_project import SCRIPTS

# Read now: the session's fixture clears every JOBMARKET_ variable.
S3, REDIS, POSTGRES = (os.environ.get(f"JOBMARKET_TEST_{name}", "") for name in ("S3", "REDIS", "POSTGRES"))


@pytest.fixture
def bucket(monkeypatch):
    """The variables that put an archive in a new bucket."""
    if not (S3 and REDIS and POSTGRES):
        pytest.skip("needs Redis, PostgreSQL and S3: export what `scripts/cluster start DIR` prints")
    s3fs = pytest.importorskip("s3fs", reason="needs the extra `cluster`")
    monkeypatch.setenv("AWS_EC2_METADATA_DISABLED", "true")
    server, name = urlsplit(S3), f"test-{uuid4().hex}"
    endpoint = f"http://{server.hostname}:{server.port}"
    s3fs.S3FileSystem(endpoint_url=endpoint, key=server.username, secret=server.password).mkdir(name)
    return {
        "JOBMARKET_ARCHIVE__URL": f"s3://{name}/archive",
        "JOBMARKET_ARCHIVE__ENDPOINT": endpoint,
        "JOBMARKET_ARCHIVE__ACCESS_KEY": server.username,
        "JOBMARKET_ARCHIVE__SECRET_KEY": server.password,
    }


@pytest.fixture
def cluster(bucket):
    """The variables of a whole cluster, with a new database and an empty broker."""
    import psycopg2
    from redis import Redis

    name = f"test_{uuid4().hex}"
    with closing(psycopg2.connect(POSTGRES)) as connection:
        connection.autocommit = True
        connection.cursor().execute(f"create database {name}")
    # Each of xdist's processes has its own, or its workers would take another test's shards.
    broker = urlsplit(REDIS)._replace(path=os.environ.get("PYTEST_XDIST_WORKER", "gw0")[2:]).geturl()
    with Redis.from_url(broker) as redis:
        redis.flushdb()
    return bucket | {
        "JOBMARKET_CLUSTER__BROKER": broker,
        "JOBMARKET_CLUSTER__STORAGE": urlsplit(POSTGRES)._replace(path=name).geturl(),
        "JOBMARKET_CLUSTER__PATIENCE_SECONDS": "8",
    }


@pytest.fixture
def export(monkeypatch):
    def set_all(variables):
        for name, value in variables.items():
            monkeypatch.setenv(name, value)

    return set_all


@pytest.fixture
def instance(cluster, export, home):
    """The writer's. It makes Dagster's tables."""
    # The last three are set by the writer, and named here so that they are undone.
    export(cluster | dict.fromkeys([STORAGE_VARIABLE, "CELERY_BROKER_URL", "CELERY_RESULT_BACKEND"], ""))
    with open_instance(home) as opened:
        yield opened


@pytest.fixture
def start_workers(cluster, tmp_path):
    """Returns the workers once they answer. Each leads a process group."""
    from celery import Celery

    started = []

    def start(count, *options):
        for number in range(count):
            command = [SCRIPTS / "jobmarket", "worker", "--home", tmp_path / f"worker-{number}", *options]
            where = {"env": os.environ | cluster, "cwd": tmp_path, "start_new_session": True}
            started.append(subprocess.Popen(command, stdout=log, stderr=log, **where))
        deadline = time.monotonic() + 120
        with Celery(broker=cluster["JOBMARKET_CLUSTER__BROKER"], set_as_current=False) as app:
            while len(app.control.ping(limit=count)) < count:
                assert time.monotonic() < deadline, (tmp_path / "workers.log").read_text()
        return started

    with (tmp_path / "workers.log").open("w") as log:
        yield start
    for worker in started:
        with suppress(ProcessLookupError):
            os.killpg(worker.pid, signal.SIGKILL)
        worker.wait()
