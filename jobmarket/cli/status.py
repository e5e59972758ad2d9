"""`jobmarket status`: the health of each source and board, from the published copy."""

from datetime import UTC, datetime
from itertools import groupby

from rich.table import Table

from jobmarket.cli.terminal import HomeOption, console, local_time, say_if_simulated
from jobmarket.home import Home
from jobmarket.outputs.board_notes import board_note
from jobmarket.outputs.published import open_published
from jobmarket.settings import load_settings
from jobmarket.sources import ARCHIVED_SOURCES
from jobmarket.sql import query
from jobmarket.warehouse.health import STALE_AFTER


def status(home: HomeOption = None) -> None:
    """Show the health of each source and board."""
    place = Home.locate(home)
    timezone = load_settings(place).timezone
    with open_published(place.published_database) as published:
        boards = query(published, "from boards order by source, board")
    say_if_simulated(place)

    table = Table("source", "board", "last fetch", "outcome", box=None)
    table.add_column("listed", justify="right")
    table.add_column("open", justify="right")
    for board in boards:
        table.add_row(
            board["source"],
            board["board"],
            local_time(board["last_fetch_at"], timezone),
            board["last_outcome"],
            f"{board['posting_count']:,}",
            f"{board['open_postings']:,}",
            style=None if board["last_outcome"] == "ok" else "yellow",
        )
    console.print(table)
    console.print()
    for source, rows in groupby(boards, key=lambda board: board["source"]):
        outcomes = [row["last_outcome"] for row in rows]
        caveat = ARCHIVED_SOURCES[source].caveat
        console.print(f"{source}: {outcomes.count('ok')} of {len(outcomes)} boards ok. {caveat}".strip())
    for board in boards:
        if note := board_note(board):
            console.print(f"{board['source']}/{board['board']}: {note}", style="yellow")

    published_at = datetime.fromtimestamp(place.published_database.stat().st_mtime, UTC)
    console.print(f"Published {local_time(published_at, timezone)} ({timezone}): {place.published_database}")
    if datetime.now(UTC) - published_at > STALE_AFTER:
        console.print("That is stale. Is `jobmarket ui` or a daily `jobmarket run` running?", style="yellow")
