"""A provider's limits on polling, held across runs by counting the archived fetches."""

from collections.abc import Iterable
from datetime import UTC, datetime, timedelta
from typing import NamedTuple

from jobmarket.http.errors import UNREACHABLE
from jobmarket.observations import Memory


class PollCap(NamedTuple):
    """At most `polls` rounds in any stretch of time as long as `per`. A round asks each board once."""

    polls: int
    per: timedelta


def may_poll(caps: Iterable[PollCap], memory: Memory, *, spare_daily_run: bool = False) -> bool:
    """Whether one more round keeps to the caps. A sensor asks to spare a poll for each day's run."""
    return all(
        _rounds_within(cap.per, memory) < cap.polls - (cap.per.days if spare_daily_run else 0) for cap in caps
    )


def _rounds_within(span: timedelta, memory: Memory) -> int:
    now = datetime.now(UTC)
    counts = (
        # Either side of now: a clock set back gives no extra polls, and one that was years ahead blocks none.
        sum(
            abs(now - fetch.observed_at) < span and not fetch.detail.startswith(UNREACHABLE)
            for fetch in fetches
        )
        for fetches in memory.fetches().values()
    )
    return max(counts, default=0)
