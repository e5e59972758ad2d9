"""A bucket, a database and a broker on the servers that `scripts/cluster` starts."""

import os
from contextlib import closing
from urllib.parse import urlsplit
from uuid import uuid4

import pytest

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
    """The variables of a whole cluster, with a new database."""
    import psycopg2

    name = f"test_{uuid4().hex}"
    with closing(psycopg2.connect(POSTGRES)) as connection:
        connection.autocommit = True
        connection.cursor().execute(f"create database {name}")
    return bucket | {
        "JOBMARKET_CLUSTER__BROKER": REDIS,
        "JOBMARKET_CLUSTER__STORAGE": urlsplit(POSTGRES)._replace(path=name).geturl(),
        "JOBMARKET_CLUSTER__PATIENCE_SECONDS": "15",
    }


@pytest.fixture
def export(monkeypatch):
    def set_all(variables):
        for name, value in variables.items():
            monkeypatch.setenv(name, value)

    return set_all
