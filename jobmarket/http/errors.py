"""How a fetch says that it failed."""

from jobmarket.errors import JobmarketError

# A failure's detail starts with this when its host could not be reached at all.
UNREACHABLE = "could not connect"


class FetchError(JobmarketError):
    """No usable answer. The message is archived, so it holds no secret and none of the answer's text."""


class TransientError(FetchError):
    """A failure that another try may get past."""
