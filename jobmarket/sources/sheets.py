"""Rows that the user imported. They are archived like any source's, but there is nothing to fetch."""

from jobmarket.observations import BoardRules, FeedKind

OWN_BOARD = "own"
# The sites that JobSpy reads. Each is a board.
SITES = {
    "bayt": "Bayt",
    "bdjobs": "Bdjobs",
    "glassdoor": "Glassdoor",
    "google": "Google Jobs",
    "hellowork": "HelloWork",
    "indeed": "Indeed",
    "linkedin": "LinkedIn",
    "naukri": "Naukri",
    "ziprecruiter": "ZipRecruiter",
}


class Sheets:
    name = "sheets"
    title = "Your own sheet"
    caveat = "Imported, never fetched: a row turns unknown 30 days after its date."
    has_postings = True

    @classmethod
    def rules(cls, board: str) -> BoardRules:
        return BoardRules(FeedKind.WINDOW, max_age_days=30, credit=SITES.get(board))
