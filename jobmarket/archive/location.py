"""Opening a home's archive: its own folder, or the object store that its settings name."""

import os
import re
from typing import TYPE_CHECKING

from upath import UPath

from jobmarket.archive.store import Archive
from jobmarket.errors import JobmarketError, UsageError
from jobmarket.home import Home

if TYPE_CHECKING:
    from jobmarket.settings.cluster import RemoteArchive


def open_archive(home: Home) -> Archive:
    remote = _remote_of(home)
    if remote is None:
        return Archive(home.archive)
    archive = Archive(_reach(remote))
    if Archive(home.archive).sources() and not archive.sources():
        raise UsageError(
            f"{remote.url} is empty, but {home.archive} holds a history. "
            "Copy that folder's contents there, or move the folder away to start afresh."
        )
    return archive


def _remote_of(home: Home) -> "RemoteArchive | None":
    # Loading the settings imports every source, which a search should not wait for without need.
    text = home.settings_file.read_bytes() if home.settings_file.exists() else b""
    in_environment = any(name.upper().startswith("JOBMARKET_ARCHIVE") for name in os.environ)
    if not (in_environment or re.search(rb"(?im)^[^\w#\n]*archive\b", text)):
        return None
    from jobmarket.settings import load_settings

    return load_settings(home).archive


def _reach(remote: "RemoteArchive") -> UPath:
    from botocore.exceptions import BotoCoreError  # type: ignore[import-untyped]

    os.environ.setdefault("AWS_EC2_METADATA_DISABLED", "true")
    root = UPath(
        remote.url,
        endpoint_url=str(remote.endpoint) if remote.endpoint else None,
        key=remote.access_key.get_secret_value(),
        secret=remote.secret_key.get_secret_value(),
        client_kwargs={"region_name": remote.region},
        # Other machines add files all the time.
        use_listings_cache=False,
    )
    bucket, _, folder = remote.url.removeprefix("s3://").partition("/")
    try:
        # Otherwise a missing bucket or a refused key would read as an empty archive.
        root.fs.call_s3("list_objects_v2", Bucket=bucket, Prefix=folder and f"{folder}/", MaxKeys=1)
    except (OSError, BotoCoreError) as error:
        raise JobmarketError(f"The archive at {remote.url} cannot be opened: {error}") from None
    return root
