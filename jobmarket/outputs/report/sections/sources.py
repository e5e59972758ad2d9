"""The health of the sources, and credit to them. A board is named only when it needs a look."""

from itertools import groupby

from jobmarket.outputs.board_notes import board_note
from jobmarket.outputs.report.blocks import Cell, Panel, Section, Table, View
from jobmarket.outputs.report.formats import count, shorten
from jobmarket.outputs.report.market import Market, Row
from jobmarket.warehouse.health import STALE_AFTER

MOST_BOARDS = 30
RUN_AGAIN = "If `jobmarket run` does not fetch it, `jobmarket status` says why."


def warning(market: Market) -> str:
    """For the top of the page. Empty where all is well."""
    boards = _boards(market)
    if troubled := sum(board["needs_a_look"] for board in boards):
        return f"{count(troubled, 'board needs', 'boards need')} a look"
    failing = sum(_state(market, source).tone == "bad" for source in _by_source(boards))
    return f"{count(failing, 'source needs', 'sources need')} a look" if failing else ""


def section(market: Market) -> Section:
    boards = _boards(market)
    when_empty = "Nothing has been fetched yet. `jobmarket run` asks the sources in your settings."
    panels = [Panel("Sources", [_sources(market, boards)] if boards else [], when_empty, is_wide=True)]
    if troubled := [board for board in boards if board["needs_a_look"]]:
        panels.insert(0, Panel("Boards that need a look", [_troubled(market, troubled)], "", is_wide=True))
    lead = "A fetch that fails or looks wrong never closes a posting."
    return Section("sources", "Sources", "Source health", lead, panels)


def _boards(market: Market) -> list[Row]:
    boards = market.rows(
        """
        select
            *, is_in_settings and is_polled as is_asked,
            last_outcome = 'ok' and last_fetch_at >= (select as_of from about) - ?::interval as is_well
        from boards order by source_title, open_postings desc, board
        """,
        STALE_AFTER,
    )
    for board in boards:
        # The user did not choose a board of the catalog, so its failing is nothing to act on.
        board["is_found"] = board["origin"] == "catalog"
        board["needs_a_look"] = board["is_asked"] and not board["is_well"] and not board["is_found"]
    return boards


def _by_source(boards: list[Row]) -> list[list[Row]]:
    return [list(group) for _, group in groupby(boards, key=lambda board: board["source_title"])]


def _state(market: Market, boards: list[Row]) -> Cell:
    asked = [board for board in boards if board["is_asked"]]
    if not asked:
        return Cell("Not fetched", "It is imported, or no longer in the settings. Its history is kept.")
    if market.as_of and max(board["last_fetch_at"] for board in asked) < market.as_of - STALE_AFTER:
        return Cell("Out of date", RUN_AGAIN, tone="bad")
    if troubled := sum(board["needs_a_look"] for board in boards):
        return Cell(f"{count(troubled, 'board needs', 'boards need')} a look", tone="bad")
    silent = sum(not board["is_well"] for board in asked)
    if silent == len(asked) > 1:
        return Cell("No board answers", "The next run asks again. `jobmarket status` has more.", tone="bad")
    note = f"{count(silent, 'board')} from the catalog gave no trusted answer. That is usual."
    return Cell("OK", note if silent else "", tone="good")


def _sources(market: Market, boards: list[Row]) -> View:
    rows: list[list[str | Cell]] = []
    for source in _by_source(boards):
        found = sum(board["is_found"] for board in source)
        rows.append(
            [
                source[0]["source_title"],
                _state(market, source),
                market.minute(
                    max(filter(None, (board["last_trusted_at"] for board in source)), default=None)
                ),
                Cell(f"{len(source):,}", f"{found:,} from the catalog" if found else ""),
                f"{sum(board['open_postings'] for board in source):,}",
            ]
        )
    table = Table(["Source", "State", "Last trusted", "Boards", "Open postings"], rows, text_columns=3)
    return View("Every posting on this page comes from one of these.", table=table)


def _troubled(market: Market, boards: list[Row]) -> View:
    rows: list[list[str | Cell]] = [
        [
            Cell(shorten(board["board"], 60), note=board["source_title"]),
            Cell("Out of date", RUN_AGAIN, tone="bad")
            if board["last_outcome"] == "ok"
            else Cell("Not trusted", shorten(board_note(board), 600), tone="bad"),
            market.minute(board["last_trusted_at"]),
            f"{board['open_postings']:,}",
        ]
        for board in sorted(boards, key=lambda board: -board["open_postings"])[:MOST_BOARDS]
    ]
    caption = f"The largest {len(rows)} of {len(boards):,}." if len(boards) > len(rows) else ""
    return View(
        caption, table=Table(["Board", "State", "Last trusted", "Open postings"], rows, text_columns=3)
    )
