"""The log of all stories. A high-water mark says how far it reaches, and the cursor what is still owed."""

import time
from collections.abc import Set
from dataclasses import replace

import msgspec

from jobmarket.http.errors import FetchError
from jobmarket.observations import Answer, Record
from jobmarket.sources.hackernews.items import STORY_TYPES, Item
from jobmarket.sources.hackernews.services import SEARCH_CAP, Services
from jobmarket.sources.records import collect_records

RETRY_SECONDS = 3 * 24 * 3600
# About a month and a half of stories. A longer gap is finished by the next fetches.
SEARCHES_PER_GAP = 50


class Gap(msgspec.Struct):
    """The stories between two ids, which left Firebase's list of 500 before they were seen."""

    after: int
    before: int
    # Filled from the newest end, and down to this second so far.
    until: int | None = None


class StoriesCursor(msgspec.Struct, omit_defaults=True):
    mark: int
    # Ids that were null, delayed or unanswered, each with the time of its first miss.
    retry: dict[int, int] = msgspec.field(default_factory=dict)
    gaps: list[Gap] = msgspec.field(default_factory=list)


async def fetch_stories(
    services: Services, saved_cursor: str | None, stored: Set[str], stored_here: Set[str]
) -> Answer:
    """The stories that are new to the log. `stored` holds the ids of every board, `stored_here` its own."""
    cursor = msgspec.json.decode(saved_cursor, type=StoriesCursor) if saved_cursor else StoriesCursor(0)
    newest = await services.story_ids("newstories")
    if not newest:
        raise FetchError("the list of new stories is empty")

    wanted = {story_id for story_id in newest if story_id > cursor.mark} | cursor.retry.keys()
    unstored = {story_id for story_id in wanted if str(story_id) not in stored}
    lookup = await services.look_up(sorted(unstored))
    stories = {story.id: story for story in lookup.live}
    faults = lookup.faults

    gaps = cursor.gaps
    if 0 < cursor.mark < min(newest):
        # While no story is stored the mark stands still, and the new gap takes in the last one.
        gaps = [gap for gap in gaps if gap.after != cursor.mark] + [Gap(cursor.mark, min(newest))]
    open_gaps = []
    for gap in gaps:
        try:
            await _fill(gap, services, stories, stored)
        except FetchError as error:
            open_gaps.append(gap)
            faults.append(f"{error}; the stories from {gap.after} to {gap.before} are still owed")

    records = [stories[story_id].record() for story_id in sorted(stories)]
    # A job story that reached the other board first joins the log without being read again.
    records += [
        Record(str(known), None) for known in sorted(wanted - unstored) if str(known) not in stored_here
    ]
    mark = max(cursor.mark, *(int(record.source_id) for record in records), *map(int, stored_here), 0)

    now = int(time.time())
    first_misses = {
        missed: cursor.retry.get(missed, now) for missed in unstored - stories.keys() - lookup.gone
    }
    retry = {missed: since for missed, since in sorted(first_misses.items()) if now - since < RETRY_SECONDS}
    next_cursor = msgspec.json.encode(StoriesCursor(mark, retry, open_gaps)).decode()
    return replace(collect_records(records, faults), cursor=next_cursor)


async def _fill(gap: Gap, services: Services, stories: dict[int, Item], stored: Set[str]) -> None:
    """Add the gap's stories, going back in time one search after another. Raises FetchError if any remain."""
    for _ in range(SEARCHES_PER_GAP):
        page = await services.search(f"({','.join(STORY_TYPES)})", SEARCH_CAP, gap.until)
        if gap.until is None and not any(item.id >= gap.before for item in page.items):
            raise FetchError("the search has not caught up with the newest stories")
        for item in page.items:
            if gap.after < item.id < gap.before and item.is_live and str(item.id) not in stored:
                stories.setdefault(item.id, item)
        oldest = min(((item.time, item.id) for item in page.items if item.time), default=None)
        if page.is_last or oldest is None or oldest[1] <= gap.after:
            return
        # The last second is asked for again, since the cap may have split its stories.
        if oldest[0] == gap.until:
            gap.until = oldest[0] - 1
            raise FetchError("one second holds more stories than a search can give")
        gap.until = oldest[0]
    raise FetchError(f"the gap takes more than {SEARCHES_PER_GAP} searches")
