"""`jobmarket add`: watch a company's careers page."""

import shlex
import sys
from typing import TYPE_CHECKING, Annotated

import typer
from rich.prompt import IntPrompt

from jobmarket.cli.terminal import HomeOption, console, errors
from jobmarket.errors import UsageError
from jobmarket.home import Home
from jobmarket.outputs.words import one_line

if TYPE_CHECKING:
    from jobmarket.sources.catalog import Entry

MOST_CHOICES = 12


def add(
    name_or_url: Annotated[
        str,
        typer.Argument(help="A company's name, its job board, one of its jobs, a careers page or a feed."),
    ],
    home: HomeOption = None,
) -> None:
    """Watch a company: check that it answers, and add it to the settings."""
    from jobmarket.ingest.following.adding import follow
    from jobmarket.ingest.following.names import look_up

    place, (matches, is_exact) = Home.locate(home), look_up(name_or_url)
    chosen = matches[0] if len(matches) == 1 and is_exact else _ask_which(matches) if matches else name_or_url
    with errors.status("Asking"):
        candidate, count = follow(place, chosen)
    source, setting, _ = candidate
    name, where = one_line(candidate.shown), f"{setting} under [sources.{source}] in {place.settings_file}"
    if count is None:
        console.print(f"{name} is already watched: see {where}")
        return
    console.print(f"{name} lists {count} {'posting' if count == '1' else 'postings'}. Added it to {where}")
    if count == "0":
        console.print("A board that a company has left is empty too. Check its careers page.", style="yellow")
    console.print("The next `jobmarket run` fetches it.")


def _ask_which(matches: "list[Entry]") -> "Entry":
    shown = matches[:MOST_CHOICES]
    for number, entry in enumerate(shown, 1):
        command = f"jobmarket add {shlex.quote(f'{entry.source}:{entry.text}')}"
        console.print(f"{number:2}  {one_line(entry.company or entry.text)}: {command}")
    if more := len(matches) - len(shown):
        console.print(f"... and {more:,} more. Give more of the name, or the careers address.")
    if not sys.stdin.isatty():
        raise UsageError("Which do you mean? Run one of the commands above. Nothing was changed.")
    numbers = [str(number) for number in range(1, len(shown) + 1)]
    return shown[IntPrompt.ask("Which do you mean?", choices=numbers, show_choices=False) - 1]
