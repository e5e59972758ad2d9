"""What a user should know about a board, in words."""

from jobmarket.http.errors import is_unknown_board
from jobmarket.observations import FeedKind, Outcome
from jobmarket.warehouse.health import Board

CONSEQUENCES = {
    Outcome.FAILED: "Its postings keep their last state.",
    Outcome.PARTIAL: "It can add postings, but closes none.",
    Outcome.HELD: "Nothing is closed on this answer.",
}


def board_note(board: Board) -> str:
    """Empty where all is well."""
    if board["origin"] == "catalog":
        if not board["is_in_settings"]:
            return "No longer followed. Its history is kept."
        return "" if board["last_outcome"] == Outcome.OK else _state(board)
    if not board["is_in_settings"]:
        return "Not in the settings, so it is not fetched. Its history is kept."
    removal = f'remove "{board["board"]}" from [sources.{board["source"]}] in the settings'
    if _looks_left_behind(board):
        if elsewhere := board["also_answers_at"]:
            advice = f"The same company now answers at {elsewhere}, so {removal}."
        else:
            advice = (
                f"If the company has moved, run `jobmarket add` with its new careers address, and {removal}."
            )
        return f"{_state(board)} {advice} Its history is kept."
    if board["last_outcome"] == Outcome.OK:
        return ""
    advice = (
        f"To stop asking, {removal}. Its history is kept." if _is_gone(board) else _advice(board, removal)
    )
    return f"{_state(board)} {advice}"


def _advice(board: Board, removal: str) -> str:
    detail = str(board["last_detail"])
    if board["last_outcome"] == Outcome.HELD:
        return "Look at the board yourself. If it is as usual there, wait for the next run."
    if "HTTP 429" in detail:
        return f"If it happens again, lower `requests_per_second` under [sources.{board['source']}]."
    if detail.startswith(("HTTP 401", "HTTP 403")):
        return f"The service refuses this machine. If that lasts, try another network, or {removal}."
    return f"The next run asks again. If it lasts, see whether the board opens in a browser, or {removal}."


def _state(board: Board) -> str:
    outcome = board["last_outcome"]
    if outcome == Outcome.OK:
        return "It lists no postings."
    if _is_gone(board):
        return f"Lost: no trusted answer for over a week ({board['last_detail']})."
    return f"{outcome.capitalize()}: {board['last_detail']}. {CONSEQUENCES[outcome]}"


def _is_gone(board: Board) -> bool:
    """A board over its service's cap is never trusted, but it still brings postings."""
    return bool(board["is_lost"]) and not (
        board["last_outcome"] == Outcome.PARTIAL and board["posting_count"]
    )


def _looks_left_behind(board: Board) -> bool:
    if board["feed_kind"] != FeedKind.COMPLETE or board["posting_count"]:
        return False
    if board["last_outcome"] == Outcome.FAILED:
        return is_unknown_board(str(board["last_detail"]))
    # One that never had a posting has left nothing behind.
    return board["last_outcome"] != Outcome.PARTIAL and board["last_arrival_at"] is not None
