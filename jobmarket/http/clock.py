"""The time: this machine's, unless the services' `Date` headers show that its clock is wrong."""

from contextlib import suppress
from datetime import UTC, datetime, timedelta
from email.utils import parsedate_to_datetime

import httpx

# A cache can send an old date, and less than this changes no conclusion.
TOLERANCE = timedelta(hours=1)


class Clock:
    def __init__(self) -> None:
        self._errors: dict[str, timedelta] = {}

    def note(self, response: httpx.Response) -> None:
        with suppress(KeyError, ValueError, OverflowError):
            sent = parsedate_to_datetime(response.headers["Date"])
            cached = timedelta(seconds=int(response.headers.get("Age", 0)))
            error = datetime.now(UTC) - sent.replace(tzinfo=sent.tzinfo or UTC)
            # Caches differ on whether `Date` is theirs or the origin's.
            errors = (error, error - cached, self._errors.get(response.url.host, error))
            self._errors[response.url.host] = min(errors, key=abs)

    @property
    def is_confirmed(self) -> bool:
        return bool(self._errors)

    @property
    def error(self) -> timedelta:
        """How far ahead this machine is. A service can be wrong too, so the one nearest to it counts."""
        smallest = min(self._errors.values(), key=abs, default=timedelta())
        return smallest if abs(smallest) > TOLERANCE else timedelta()

    def now(self) -> datetime:
        return datetime.now(UTC) - self.error
