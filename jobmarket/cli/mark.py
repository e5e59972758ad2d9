"""`jobmarket mark`: the user's own list, kept in the archive."""

from typing import Annotated

import typer

from jobmarket.archive.journal import Mark, Seen, set_mark
from jobmarket.archive.location import open_archive
from jobmarket.cli.published import KeyArgument, published_with_marks
from jobmarket.cli.terminal import HomeOption, console
from jobmarket.errors import UsageError
from jobmarket.home import Home
from jobmarket.outputs.search.keys import find_posting_key
from jobmarket.outputs.search.story import read_posting
from jobmarket.outputs.search.values import choose
from jobmarket.outputs.words import one_line

MARKS: dict[str, Mark | None] = {"saved": "saved", "applied": "applied", "hidden": "hidden", "none": None}


def mark(
    key: KeyArgument,
    name: Annotated[str, typer.Argument(metavar="MARK", help="saved, applied, hidden, or none to undo.")],
    home: HomeOption = None,
) -> None:
    """Mark a job as saved, applied or hidden. The mark holds for all its copies."""
    chosen, *others = choose("MARK", [name], MARKS)
    if others:
        raise UsageError("A job has one mark at a time.")
    place = Home.locate(home)
    with published_with_marks(place) as published:
        posting = read_posting(published, find_posting_key(published, key))
    if not posting["is_job"]:
        raise UsageError("That post offers no job, so it cannot be marked.")
    seen = Seen(posting["as_of"], was_closed=posting["job_status"] == "closed")
    set_mark(open_archive(place), posting["posting_key"], MARKS[chosen], seen)
    job = " at ".join(filter(None, (posting["title"], posting["company"])))
    console.print(f"{chosen.capitalize() if MARKS[chosen] else 'Unmarked'}: {one_line(job)}")
