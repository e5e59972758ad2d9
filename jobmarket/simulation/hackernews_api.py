"""Hacker News on a given day, as Firebase and Algolia each show it."""

import math
import re
from bisect import bisect
from collections.abc import Iterator, Mapping
from typing import Any

from msgspec.json import encode

from jobmarket.simulation.hackernews import FIRST_ID, Item, Timeline, hiring_post_text
from jobmarket.simulation.plan import MarketPlan

Record = dict[str, Any]
ALGOLIA_CAP = 1000
NEW_STORIES_CAP = 500
JOB_STORIES_CAP = 200


class HackerNews:
    def __init__(self, plan: MarketPlan) -> None:
        self._plan = plan
        timeline = Timeline(plan)
        self._items, self._threads = timeline.items, timeline.threads
        self.postings = [item.posting for item in self._items if item.posting]

    def answers(self, day: int) -> Iterator[tuple[str, bytes]]:
        """Each board with its body. A thread is read for the last time on the day its successor is found."""
        threads = [thread for thread in self._threads if thread.day <= day]
        known_yesterday = sum(thread.day <= day - 1 for thread in threads) if day else 0
        for thread in threads[max(known_yesterday - 1, 0) :]:
            yield str(thread.id), encode(self._tree(thread, day))
        newest = self._newest(day)
        jobs = [item for item in newest if item.type == "job"][:JOB_STORIES_CAP]
        yield "jobs", encode([self._firebase_item(item, day) for item in jobs])
        stories = [item for item in newest if item.type == "story" and item.day > day - 1]
        yield "stories", encode([self._firebase_item(item, day) for item in stories])

    def respond(self, day: int, path: str, query: Mapping[str, str]) -> bytes | None:
        """None where neither service has such a path."""
        if path.startswith("/v0/"):
            return encode(self._firebase(path.removeprefix("/v0/").removesuffix(".json"), day))
        if path in ("/api/v1/search", "/api/v1/search_by_date"):
            return encode(self._search(query, day))
        if (match := re.fullmatch(r"/api/v1/items/(\d+)", path)) and (item := self._find(match[1], day)):
            return encode(self._tree(item, day))
        return None

    def _newest(self, day: int) -> list[Item]:
        return self._items[: bisect(self._items, float(day), key=lambda item: item.day)][::-1]

    def _find(self, item_id: str, day: int) -> Item | None:
        index = int(item_id) - FIRST_ID
        return self._items[index] if 0 <= index < len(self._items) and self._items[index].day <= day else None

    def _firebase(self, name: str, day: int) -> object:
        if match := re.fullmatch(r"item/(\d+)", name):
            item = self._find(match[1], day)
            return self._firebase_item(item, day) if item else None
        newest = self._newest(day)
        submitted = [item.id for item in newest if item.author == "whoishiring"]
        return {
            "maxitem": FIRST_ID + len(newest) - 1,
            "newstories": [item.id for item in newest if item.type != "comment"][:NEW_STORIES_CAP],
            "jobstories": [item.id for item in newest if item.type == "job"][:JOB_STORIES_CAP],
            "user/whoishiring": {"id": "whoishiring", "submitted": submitted},
        }.get(name)

    def _firebase_item(self, item: Item, day: int) -> Record:
        record = {"id": item.id, "type": item.type, "time": int(self._plan.moment(item.day).timestamp())}
        if item.parent:
            record["parent"] = item.parent.id
        if item.is_deleted(day):
            return record | {"deleted": True}
        if kids := [kid.id for kid in item.kids if kid.day <= day]:
            record["kids"] = kids
        if item.posting and item.parent:
            record["text"] = hiring_post_text(item.posting, day)
        return record | {"by": item.author} | item.fields

    def _algolia_item(self, item: Item, day: int) -> Record:
        record = self._firebase_item(item, day)
        return {
            "author": record.get("by"),
            "title": record.get("title"),
            "url": record.get("url"),
            "points": record.get("score"),
            "created_at": f"{self._plan.moment(item.day):%Y-%m-%dT%H:%M:%S}.000Z",
            "created_at_i": record["time"],
            "parent_id": record.get("parent"),
            "story_id": _story_id(item),
            "text": record.get("text"),
        }

    def _tree(self, item: Item, day: int) -> Record:
        children = [self._tree(kid, day) for kid in item.kids if kid.day <= day and not kid.is_deleted(day)]
        return self._algolia_item(item, day) | {"id": item.id, "type": item.type, "children": children}

    def _hit(self, item: Item, day: int) -> Record:
        hit = self._algolia_item(item, day)
        hit["comment_text" if item.type == "comment" else "story_text"] = hit.pop("text")
        return hit | {"objectID": str(item.id), "_tags": _tags(item)}

    def _search(self, query: Mapping[str, str], day: int) -> Record:
        page, size = int(query.get("page", 0)), max(1, min(int(query.get("hitsPerPage", 20)), ALGOLIA_CAP))
        if page * size >= ALGOLIA_CAP:
            message = f"only {ALGOLIA_CAP} hits can be fetched"
            return {"hits": [], "nbHits": 0, "nbPages": 0, "page": page, "message": message}
        # Tags are joined by AND, and by OR inside parentheses.
        groups = [
            set(g.strip("()").split(",")) for g in re.findall(r"\([^)]*\)|[^,()]+", query.get("tags", ""))
        ]
        bounds = re.findall(r"(\w+)([<>]=?|=)(\d+)", query.get("numericFilters", ""))
        tagged = (
            self._hit(item, day)
            for item in self._newest(day)
            if not item.is_deleted(day) and all(group.intersection(_tags(item)) for group in groups)
        )
        hits = [hit for hit in tagged if all(_holds(hit, *bound) for bound in bounds)]
        return {
            "hits": hits[:ALGOLIA_CAP][page * size : (page + 1) * size],
            "nbHits": len(hits),
            "nbPages": math.ceil(min(len(hits), ALGOLIA_CAP) / size),
            "page": page,
            "hitsPerPage": size,
        }


def _story_id(item: Item) -> int:
    return _story_id(item.parent) if item.parent else item.id


def _tags(item: Item) -> list[str]:
    return [item.type, f"author_{item.author}", f"story_{_story_id(item)}"]


def _holds(hit: Record, name: str, relation: str, bound: str) -> bool:
    difference = (hit.get(name) or 0) - int(bound)
    return ("<" if difference < 0 else ">" if difference > 0 else "=") in relation
