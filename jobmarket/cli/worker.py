"""`jobmarket worker`: fetching for a run that another machine started."""

from typing import Annotated

import typer

from jobmarket.archive.location import open_archive
from jobmarket.cli.terminal import HomeOption, console
from jobmarket.errors import UsageError
from jobmarket.home import Home
from jobmarket.settings import load_settings


def worker(
    home: HomeOption = None,
    processes: Annotated[int, typer.Option(min=1, help="How many shards to fetch at once.")] = 1,
) -> None:
    """Fetch shards of boards for the cluster in the settings, until stopped."""
    place = Home.locate(home)
    cluster = load_settings(place).cluster
    if cluster is None:
        raise UsageError(f"A worker needs [archive] and [cluster] in {place.settings_file}")
    archive = open_archive(place)
    from jobmarket.runtime.cluster.worker import serve

    console.print(f"Waiting for shards to fetch into {archive.root}. Press Ctrl+C to stop.")
    serve(place, cluster, processes)
