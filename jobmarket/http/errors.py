"""How a fetch says that it failed."""

import re

from jobmarket.errors import JobmarketError

# A failure's detail starts with this when its host could not be reached at all.
UNREACHABLE = "could not connect"
# And with this when a wait that it asked for in an earlier round has not ended.
NOT_ASKED = "not asked"
# And with this when a list's address leads to a page that is no list, such as the vendor's home page.
REDIRECTED_AWAY = "redirected to another page"

# Only a failure's words are archived, so they are what a later run judges it by.
_PASSING = re.compile(
    rf"{UNREACHABLE}|{NOT_ASKED}|timed out|the connection to \S+ broke|cut short|HTTP (429|5\d\d)"
)
_WAIT = re.compile(r"from (\S+), which asks for a wait of (\d+) s")


class FetchError(JobmarketError):
    """No usable answer. The message is archived, so it holds no secret and none of the answer's text."""


class TransientError(FetchError):
    """A failure that another try may get past."""


def may_pass(detail: str) -> bool:
    """Whether asking again later could end differently. A refusal or an unknown board would not."""
    return bool(_PASSING.search(detail))


def is_unknown_board(detail: str) -> bool:
    return detail.startswith(("HTTP 404", "HTTP 410", REDIRECTED_AWAY))


def wait_asked_in(detail: str) -> tuple[str, int] | None:
    """The host and the seconds of a Retry-After that was too long to wait out."""
    found = _WAIT.search(detail)
    return (found[1], int(found[2])) if found else None
