"""Every table as Parquet, in a bucket."""

import os

import pyarrow.parquet as pq
import pytest

from jobmarket.errors import JobmarketError, UsageError
from jobmarket.outputs.exports import export_to
from jobmarket_tests.builds import published_rows
from jobmarket_tests.outputs.test_exports import copy_published


def test_a_bucket_is_reached_with_the_environments_keys_or_the_archives(
    bucket, export, home, demo_home, monkeypatch
):
    from s3fs import S3FileSystem

    archive, endpoint, key, secret = bucket.values()
    root = archive.removesuffix("archive")
    copy_published(demo_home, home)
    for name in [name for name in os.environ if name.startswith(("AWS_ACCESS", "AWS_SE", "AWS_ENDPOINT"))]:
        monkeypatch.delenv(name)
    export({"AWS_ENDPOINT_URL": endpoint})
    with pytest.raises(UsageError, match="needs AWS_ACCESS_KEY_ID"):
        export_to(home, f"{root}one/", timezone="UTC")
    export({"AWS_ACCESS_KEY_ID": key, "AWS_SECRET_ACCESS_KEY": secret})
    export_to(home, f"{root}one/", timezone="UTC")
    export({"AWS_SECRET_ACCESS_KEY": "mistyped"})
    with pytest.raises(JobmarketError, match=f"Could not write {root}two/") as refused:
        export_to(home, f"{root}two/", timezone="UTC")
    assert "mistyped" not in str(refused.value)
    export(bucket)
    export_to(home, f"{root}two/", timezone="UTC")
    with pytest.raises(UsageError, match="into the archive"):
        export_to(home, f"{archive}/", timezone="UTC")

    store = S3FileSystem(endpoint_url=endpoint, key=key, secret=secret, skip_instance_cache=True)
    for folder in ("one", "two"):
        assert len(store.ls(root + folder)) == len(published_rows(home, "show tables"))
        with store.open(f"{root}{folder}/jobs.parquet") as file:
            assert [(pq.read_table(file).num_rows,)] == published_rows(home, "select count(*) from jobs")
