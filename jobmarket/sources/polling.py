"""When a provider may be asked again, held across runs by reading the archived fetches."""

from collections.abc import Iterable, Sequence
from datetime import UTC, datetime, timedelta
from typing import NamedTuple

from jobmarket.http.errors import NOT_ASKED, UNREACHABLE, may_pass, wait_asked_in
from jobmarket.observations import Memory, Outcome, PastFetch

# After a board's first, second and third failure in a row.
RETRY_AFTER = (timedelta(minutes=15), timedelta(hours=1), timedelta(hours=4))
# A failure that is older than this is left to the next day's run.
SAME_DAY = timedelta(hours=12)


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
            abs(now - fetch.observed_at) < span and not fetch.detail.startswith((UNREACHABLE, NOT_ASKED))
            for fetch in fetches
        )
        for fetches in memory.fetches().values()
    )
    return max(counts, default=0)


def waits_left(memory: Memory) -> dict[str, float]:
    """By host, the seconds that are left of a long Retry-After."""
    now, waits = datetime.now(UTC), dict[str, float]()
    for last in [*memory.last_fetches().values(), *memory.failed_visits()]:
        if asked := wait_asked_in(last.detail):
            host, seconds = asked
            # Either side of now, so that a wrong clock holds nothing for years.
            if (left := seconds - abs(now - last.observed_at).total_seconds()) > waits.get(host, 0):
                waits[host] = left
    return waits


def boards_to_retry(caps: Iterable[PollCap], memory: Memory) -> set[str]:
    """Those whose last fetch failed for a reason that may have passed by now."""
    if waits_left(memory) or not may_poll(caps, memory, spare_daily_run=True):
        return set()
    failed = (board for board, last in memory.last_fetches().items() if may_pass(last.detail))
    return {board for board in failed if _is_retry_due(memory.fetches()[board])}


def _is_retry_due(fetches: Sequence[PastFetch]) -> bool:
    now = later = datetime.now(UTC)
    failures = 0
    for fetch in reversed(fetches):
        if fetch.outcome is Outcome.OK or not may_pass(fetch.detail) or later - fetch.observed_at > SAME_DAY:
            break
        failures, later = failures + 1, fetch.observed_at
    return 0 < failures <= len(RETRY_AFTER) and now - fetches[-1].observed_at >= RETRY_AFTER[failures - 1]
