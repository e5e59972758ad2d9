"""The boards that hold postings: the job stories, and the hiring threads."""

import re
from collections.abc import Set
from dataclasses import replace

import msgspec

from jobmarket.observations import Answer, Outcome, Record
from jobmarket.sources.hackernews.items import Item, live_records
from jobmarket.sources.hackernews.services import Services
from jobmarket.sources.records import collect_records

_HIRING_TITLE = re.compile(r"\bwho(?: is|['’]s) hiring\b", re.IGNORECASE)


class PostingsCursor(msgspec.Struct):
    # What Firebase called deleted or dead. It is not asked again, so an outage cannot bring one back.
    gone: list[int] = msgspec.field(default_factory=list)
    # The thread has not been read whole since a newer one appeared.
    needs_last_read: bool = False

    @classmethod
    def load(cls, saved: str | None) -> "PostingsCursor":
        return msgspec.json.decode(saved, type=cls) if saved else cls()

    def save(self) -> str:
        return msgspec.json.encode(self).decode()


async def fetch_jobs(services: Services, cursor: PostingsCursor, stored: Set[str]) -> Answer:
    listed = await services.story_ids("jobstories")
    gone = set(cursor.gone).intersection(listed)
    lookup = await services.look_up(job for job in listed if str(job) not in stored and job not in gone)
    records = [Record(str(job), None) for job in listed if str(job) in stored]
    records += [job.record() for job in lookup.live]
    next_cursor = PostingsCursor(sorted(gone | lookup.gone))
    return replace(collect_records(records, lookup.faults), cursor=next_cursor.save())


async def find_threads(services: Services, count: int) -> list[int]:
    """The ids of the newest hiring threads, newest first."""
    # The same account posts two other threads each month, and now and then a special one.
    page = await services.search("story,author_whoishiring", 4 * count + 6)
    found = {story.id for story in page.items if _HIRING_TITLE.search(story.title or "")}
    return sorted(found, reverse=True)[:count]


async def fetch_thread(
    services: Services, thread_id: int, cursor: PostingsCursor, stored_here: Set[str], *, is_current: bool
) -> Answer:
    records = live_records((await services.thread(thread_id)).comments)
    shown = {record.source_id for record in records if record}
    # Algolia can lag or lose a comment, so only Firebase's word ends one.
    missing = {int(comment) for comment in stored_here if comment not in shown}
    lookup = await services.look_up(sorted(missing.difference(cursor.gone)))
    gone = missing.intersection(cursor.gone) | lookup.gone
    records += [Record(str(comment), None) for comment in sorted(missing - gone)]
    answer = collect_records(records, lookup.faults)
    next_cursor = PostingsCursor(sorted(gone), needs_last_read=is_current or answer.outcome != Outcome.OK)
    return replace(answer, cursor=next_cursor.save())


async def has_new_comment(services: Services, thread_id: int, stored: Set[str]) -> bool:
    def is_new(comment: Item | None) -> bool:
        return bool(
            comment and comment.is_live and comment.parent == thread_id and str(comment.id) not in stored
        )

    # The search is far smaller than the thread, but a run stores only what the thread itself shows.
    newest = await services.search(f"comment,story_{thread_id}", 50)
    return any(map(is_new, newest.items)) and any(map(is_new, (await services.thread(thread_id)).comments))
