"""What can be wrong with a source. Each test returns its faults; the asset checks only report them."""

from collections import Counter
from collections.abc import Callable, Collection, Iterator
from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import Any

from duckdb import DuckDBPyConnection

from jobmarket.archive.scouting import Finding, Visit
from jobmarket.errors import Fault
from jobmarket.observations import FeedKind, Outcome, clock_error_in
from jobmarket.sources import BOARD_SOURCES, SOURCES
from jobmarket.sql import query, scalar

# A daily asset is 24 hours old just before each run, so that is no fault yet.
STALE_AFTER = timedelta(hours=36)
# Long enough for a quiet weekend.
STALE_SAMPLE_AFTER = timedelta(hours=72)
STUCK_MARK_AFTER = timedelta(hours=24)
VOLUME_FLOOR = 0.7
VOLUME_MINIMUM = 10
UNREADABLE_CEILING = 0.05
FAILING_CEILING, FAILING_MINIMUM = 0.5, 10
# Where the service has not even said that a board is unknown.
SILENT_MINIMUM = 3

Board = dict[str, Any]


@dataclass(frozen=True)
class Evidence:
    # In the source's raw schema.
    raw: DuckDBPyConnection
    # Those that its newest round asked for, less the catalog's.
    boards: list[Board]
    now: datetime
    # The newest to each of the catalog's boards.
    visits: Collection[Visit] = ()


@dataclass(frozen=True)
class HealthCheck:
    name: str
    find_faults: Callable[[Evidence], Iterator[Fault]]


def gather_evidence(raw: DuckDBPyConnection, now: datetime, visits: Collection[Visit]) -> Evidence:
    polled = """
        select *, (lost_at < ?) is true as is_lost from boards
        where is_polled and origin != 'catalog' order by board
        """
    return Evidence(raw, query(raw, polled, now), now, visits)


def checks_for(source: str) -> list[HealthCheck]:
    tests = [fetched_whole, recently_trusted, records_readable]
    if SOURCES[source].has_postings and not SOURCES[source].is_fixed_sample:
        tests += [usual_volume, fresh_sample]
    if source in BOARD_SOURCES:
        tests.append(catalog_answers)
    tests += {"remoteok": [not_empty], "hackernews": [high_water_mark]}.get(source, [])
    return [HealthCheck(f"{source}_{test.__name__}", test) for test in tests]


def fetched_whole(evidence: Evidence) -> Iterator[Fault]:
    """Each board's last fetch was read whole and trusted. A board that is lost only warns."""
    for board in evidence.boards:
        if board["last_outcome"] != Outcome.OK:
            yield Fault(board["board"], f"{board['last_outcome']}: {board['last_detail']}", board["is_lost"])


def recently_trusted(evidence: Evidence) -> Iterator[Fault]:
    """Each board gave a whole answer in the last 36 hours. A wrong clock only warns."""
    newest = max(evidence.boards, key=lambda board: board["last_fetch_at"], default=None)
    if error := clock_error_in(newest["last_detail"] if newest else None):
        yield Fault("the clock", f"this machine's is {_hours(abs(error))} off. Set it", only_warns=True)
    for board in evidence.boards:
        age = evidence.now - error - (board["last_whole_at"] or board["first_fetch_at"])
        if age > STALE_AFTER:
            yield Fault(board["board"], f"no trusted fetch for {_hours(age)}", board["is_lost"])


def records_readable(evidence: Evidence) -> Iterator[Fault]:
    """At most 5% of a board's records, or one, lack an id."""
    for board in evidence.boards:
        unreadable = board["unreadable_count"]
        if unreadable > max(1, UNREADABLE_CEILING * board["posting_count"]):
            yield Fault(board["board"], f"{unreadable} records could not be read")


def usual_volume(evidence: Evidence) -> Iterator[Fault]:
    """Each board lists at least 70% of the median of its 7 trusted fetches before. Only warns."""
    for board in evidence.boards:
        count, usual = board["posting_count"], board["usual_count"] or 0
        is_listing = board["kind"] != FeedKind.LOG and board["last_outcome"] != Outcome.FAILED
        if is_listing and usual >= VOLUME_MINIMUM and count < VOLUME_FLOOR * usual:
            yield Fault(board["board"], f"{count} postings, where {usual:.0f} are usual", only_warns=True)


def fresh_sample(evidence: Evidence) -> Iterator[Fault]:
    """A feed of the newest postings has shown a new one in the last 72 hours. Only warns."""
    for board in evidence.boards:
        is_newest_feed = board["kind"] == FeedKind.WINDOW and board["max_age_days"] is None
        if is_newest_feed and board["last_trusted_at"] and board["last_arrival_at"]:
            unchanged = board["last_trusted_at"] - board["last_arrival_at"]
            if unchanged >= STALE_SAMPLE_AFTER:
                yield Fault(board["board"], f"the same sample for {_hours(unchanged)}", only_warns=True)


def catalog_answers(evidence: Evidence) -> Iterator[Fault]:
    """Of the catalog boards that the last run followed, and of those it scouted, most did not fail."""
    newest = max(evidence.visits, key=lambda visit: visit.visited_at, default=None)
    visits = [visit for visit in evidence.visits if newest and visit.batch == newest.batch]
    followed = [visit for visit in visits if visit.is_followed]
    # Many of the others are dead, or always fail.
    scouted = [visit for visit in visits if not visit.is_followed and visit.misses <= 1]
    fewest = SILENT_MINIMUM if all(visit.finding == Finding.FAILED for visit in visits) else FAILING_MINIMUM
    for group, asked, failed in (
        ("followed", followed, [visit.detail for visit in followed if visit.misses]),
        ("scouted", scouted, [visit.detail for visit in scouted if visit.finding == Finding.FAILED]),
    ):
        if len(failed) >= fewest and len(failed) > FAILING_CEILING * len(asked):
            [(commonest, _)] = Counter(failed).most_common(1)
            yield Fault(f"{group} boards", f"{len(failed):,} of {len(asked):,} failed: {commonest}")


def not_empty(evidence: Evidence) -> Iterator[Fault]:
    """The main feed's last answer had postings in it."""
    if not any(board["board"] == "all" and board["posting_count"] for board in evidence.boards):
        yield Fault("all", "the main feed gave no postings")


def high_water_mark(evidence: Evidence) -> Iterator[Fault]:
    """The mark has not fallen, and equals the highest stored story. One stuck for 24 hours only warns."""
    if not (marks := high_water_marks(evidence.raw)):
        return
    observed_at, mark = marks[-1]
    if mark < (highest_mark := max(earlier for _, earlier in marks)):
        yield Fault("fell", f"the mark fell from {highest_mark} to {mark}")
    highest = "select coalesce(max(source_id::bigint), 0) from listing_changes where board = 'stories'"
    if mark != (stored := scalar(evidence.raw, highest)):
        yield Fault("differs", f"the mark is {mark}, but the highest stored story is {stored}")
    still = observed_at - next(since for since, earlier in marks if earlier == mark)
    if still >= STUCK_MARK_AFTER:
        yield Fault("stuck", f"the mark has stood at {mark} for {_hours(still)}", only_warns=True)


def high_water_marks(raw: DuckDBPyConnection) -> list[tuple[datetime, int]]:
    return raw.sql(
        "select observed_at, (cursor ->> 'mark')::bigint from fetches "
        "where board = 'stories' and cursor is not null order by observed_at"
    ).fetchall()


def _hours(span: timedelta) -> str:
    return f"{span / timedelta(hours=1):.0f} hours"
