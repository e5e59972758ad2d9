"""Every table as Parquet, in a folder on this machine or on S3."""

import os
from contextlib import ExitStack
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import duckdb

from jobmarket.errors import JobmarketError, UsageError
from jobmarket.files import replacing
from jobmarket.home import Home
from jobmarket.outputs.exports.flat_files import write_parquet
from jobmarket.outputs.exports.marts import list_marts
from jobmarket.outputs.words import counted
from jobmarket.settings import load_settings


def write_folder(published: duckdb.DuckDBPyConnection, folder: Path) -> str:
    marts = list_marts(published)
    # No file is replaced until all are written, so that a failure does not mix two runs.
    with ExitStack() as drafts:
        for mart in marts:
            write_parquet(published, mart, drafts.enter_context(replacing(folder / f"{mart.name}.parquet")))
    return f"{counted(len(marts), 'table')} as Parquet"


def write_bucket(published: duckdb.DuckDBPyConnection, url: str, home: Home) -> str:
    try:
        from botocore.exceptions import BotoCoreError  # type: ignore[import-untyped]
        from s3fs import S3FileSystem  # type: ignore[import-untyped]
    except ImportError:
        raise UsageError(
            "S3 needs more libraries. Install jobmarket with its extra: jobmarket[cluster]"
        ) from None
    access = _access(url, home)
    with TemporaryDirectory() as scratch:
        written = write_folder(published, Path(scratch))
        try:
            store = S3FileSystem(**access)
            for file in sorted(Path(scratch).iterdir()):
                store.put_file(str(file), url + file.name)
        except (BotoCoreError, ValueError) as error:
            raise JobmarketError(f"Could not write {url}: {error}") from None
    return written


def _access(url: str, home: Home) -> dict[str, Any]:
    """Keys are always given, so that the client never goes looking for its own."""
    archive = load_settings(home).archive
    if archive and url.startswith(f"{archive.url}/"):
        raise UsageError(f"Exporting to {url} would write into the archive. Choose another place.")
    key, secret = os.environ.get("AWS_ACCESS_KEY_ID"), os.environ.get("AWS_SECRET_ACCESS_KEY")
    # On another server, a bucket with the name of the archive's could be a stranger's.
    if key and secret and not (archive and _bucket(url) == _bucket(archive.url)):
        return {"key": key, "secret": secret, "token": os.environ.get("AWS_SESSION_TOKEN")}
    if archive is None:
        raise UsageError(
            f"Exporting to {url} needs AWS_ACCESS_KEY_ID and AWS_SECRET_ACCESS_KEY, "
            "and AWS_ENDPOINT_URL for a server that is not Amazon's."
        )
    return {
        "key": archive.access_key.get_secret_value(),
        "secret": archive.secret_key.get_secret_value(),
        "endpoint_url": str(archive.endpoint) if archive.endpoint else None,
        "client_kwargs": {"region_name": archive.region},
    }


def _bucket(url: str) -> str:
    return url.split("/")[2]
