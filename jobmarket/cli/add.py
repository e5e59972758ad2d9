"""`jobmarket add`: watch a company's careers page."""

from typing import Annotated

import typer

from jobmarket.cli.terminal import HomeOption, console, errors
from jobmarket.home import Home
from jobmarket.outputs.words import one_line


def add(
    url: Annotated[
        str, typer.Argument(help="A company's job board, one of its jobs, a careers page or a feed.")
    ],
    home: HomeOption = None,
) -> None:
    """Watch a careers address: check that it answers, and add it to the settings."""
    from jobmarket.ingest.following.adding import follow

    place = Home.locate(home)
    with errors.status("Asking"):
        candidate, count = follow(place, url)
    source, setting, _ = candidate
    name, where = one_line(candidate.shown), f"{setting} under [sources.{source}] in {place.settings_file}"
    if count is None:
        console.print(f"{name} is already watched: see {where}")
        return
    console.print(f"{name} lists {count} {'posting' if count == '1' else 'postings'}. Added it to {where}")
    if count == "0":
        console.print("A board that a company has left is empty too. Check its careers page.", style="yellow")
    console.print("The next `jobmarket run` fetches it.")
