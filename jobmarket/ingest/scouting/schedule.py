"""Which boards to visit next, and what a visit changes."""

from collections.abc import Iterable, Mapping
from datetime import datetime, timedelta

from jobmarket.archive.scouting import Finding, Visit
from jobmarket.http.errors import is_unknown_board
from jobmarket.sources.catalog.focus import Scouted

FOLLOWED_FOR = timedelta(days=30)
# After a board's first miss. It doubles with each one in a row.
FIRST_REST, MOST_DOUBLINGS = timedelta(days=4), 5


def boards_to_scout(boards: Iterable[str], visits: Mapping[str, Visit], now: datetime) -> list[str]:
    """The untried, in the order given, and then the longest unvisited."""
    untried, due = [], []
    for board in boards:
        last = visits.get(board)
        if last and last.is_followed:
            continue
        # One failure may be an outage's, which should not cost the best known boards their turn.
        if last is None or (last.finding == Finding.FAILED and last.misses == 1):
            untried.append(board)
        # Either side of now, so that a wrong clock holds no board back for years.
        elif abs(now - last.visited_at) >= _rest(last.misses):
            due.append(board)
    return untried + sorted(due, key=lambda board: visits[board].visited_at)


def _rest(misses: int) -> timedelta:
    return FIRST_REST * (1 << min(misses - 1, MOST_DOUBLINGS)) if misses else timedelta()


def next_visit(last: Visit, result: Scouted | str, now: datetime, batch: str) -> Visit:
    """`result` is what the board showed, or the words of its failure."""
    visit = last._replace(visited_at=now, batch=batch, number=last.number + 1)
    if isinstance(result, str):
        # Workday answers 422 for a site that it does not have.
        is_dead = is_unknown_board(result) or result.startswith("HTTP 422")
        finding = Finding.DEAD if is_dead else Finding.FAILED
        visit = visit._replace(finding=finding, detail=result, misses=last.misses + 1)
    else:
        watched = last.watched_count if result.watched_count is None else result.watched_count
        visit = visit._replace(
            finding=Finding.ALIVE,
            detail="",
            misses=0,
            posting_count=result.posting_count,
            watched_count=watched,
        )
        if watched:
            return visit._replace(was_found=True, quiet_since=None, is_followed=True)
    if not last.is_followed:
        return visit
    quiet_since = min(last.quiet_since or now, now)
    return visit._replace(quiet_since=quiet_since, is_followed=now - quiet_since < FOLLOWED_FOR)
