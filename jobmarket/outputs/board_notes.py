"""What a user should know about a board, in words."""

from jobmarket.observations import Outcome
from jobmarket.warehouse.health import Board

CONSEQUENCES = {
    Outcome.FAILED: "Its postings keep their last state.",
    Outcome.PARTIAL: "It can add postings, but closes none.",
    Outcome.HELD: "Nothing is closed on this answer.",
}


def board_note(board: Board) -> str:
    """Empty where all is well."""
    if not board["is_in_settings"]:
        return "Not in the settings, so it is not fetched. Its history is kept."
    if board["last_outcome"] == Outcome.OK:
        return ""
    if board["is_lost"]:
        return (
            f"Lost: no trusted answer for over a week ({board['last_detail']}). To stop asking, remove "
            f'"{board["board"]}" from [sources.{board["source"]}] in the settings. Its history is kept.'
        )
    return (
        f"{board['last_outcome'].capitalize()}: {board['last_detail']}. {CONSEQUENCES[board['last_outcome']]}"
    )
