"""The health of the sources, and credit to them."""

from jobmarket.outputs.board_notes import board_note
from jobmarket.outputs.report.blocks import Cell, Panel, Section, Table, View
from jobmarket.outputs.report.formats import count, shorten
from jobmarket.outputs.report.market import Market, Row

MOST_BOARDS = 200
IS_TROUBLED = "(is_in_settings and is_polled and last_outcome != 'ok')"


def count_troubled(market: Market) -> int:
    return int(market.rows(f"select count(*) as boards from boards where {IS_TROUBLED}")[0]["boards"])


def section(market: Market) -> Section:
    sources = market.rows(
        f"""
        select
            source_title, count(*) as boards, count(*) filter ({IS_TROUBLED}) as troubled,
            bool_or(is_in_settings) as is_in_settings, max(last_trusted_at) as last_trusted_at,
            sum(open_postings) as open_postings
        from boards group by all order by troubled desc, source_title
        """
    )
    boards = market.rows(
        f"""
        select *, count(*) over () as boards from boards where is_polled or open_postings > 0
        order by {IS_TROUBLED} desc, open_postings desc, source, board limit ?
        """,
        MOST_BOARDS,
    )
    lead = "A fetch that fails or looks wrong never closes a posting."
    if troubled := count_troubled(market):
        lead = f"{count(troubled, 'board')} gave no trusted answer last time. {lead}"
    views = [_by_source(market, sources)] if sources else []
    if boards:
        # Trouble is shown without a click.
        views.insert(0 if troubled else 1, _by_board(market, boards))
    when_empty = "Nothing has been fetched yet. “jobmarket run” asks the sources in your settings."
    panel = Panel("Last fetch", views, when_empty, is_wide=True)
    return Section("sources", "Sources", "Source health", lead, [panel])


def _by_source(market: Market, sources: list[Row]) -> View:
    rows: list[list[str | Cell]] = []
    for source in sources:
        if source["troubled"]:
            state = Cell(f"{count(source['troubled'], 'board')} not trusted", tone="bad")
        else:
            state = Cell("OK", tone="good") if source["is_in_settings"] else Cell("Not in the settings")
        numbers = [f"{source[column] or 0:,}" for column in ("boards", "open_postings")]
        rows.append([source["source_title"], state, market.minute(source["last_trusted_at"]), *numbers])
    table = Table(["Source", "State", "Last trusted", "Boards", "Open postings"], rows, text_columns=3)
    return View("Every posting on this page comes from one of these.", "By source", table=table)


def _by_board(market: Market, boards: list[Row]) -> View:
    rows: list[list[str | Cell]] = []
    for board in boards:
        is_ok = board["last_outcome"] == "ok"
        note = shorten(board_note(board), 400)
        rows.append(
            [
                Cell(shorten(board["board"], 60), note=board["source_title"]),
                Cell("OK" if is_ok else "Not trusted", note, tone="good" if is_ok else "bad"),
                market.minute(board["last_trusted_at"]),
                f"{board['posting_count'] or 0:,}",
                f"{board['open_postings'] or 0:,}",
            ]
        )
    table = Table(["Board", "State", "Last trusted", "In last answer", "Open postings"], rows, text_columns=3)
    caption = f"{len(boards):,} of {count(boards[0]['boards'], 'current board')}, any in trouble first."
    return View(caption, "By board", table=table)
