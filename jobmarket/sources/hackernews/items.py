"""One shape for an item, whether Firebase or Algolia gave it, so that a change of service is no edit."""

from collections.abc import Iterable, Iterator
from typing import TypeVar

import msgspec

from jobmarket.http.errors import FetchError
from jobmarket.observations import Record
from jobmarket.sources.records import decode_json

T = TypeVar("T")

STORY_TYPES = ("story", "job", "poll")


class Item(msgspec.Struct, omit_defaults=True):
    """Firebase's item, less its list of replies."""

    id: int
    type: str | None = None
    by: str | None = None
    time: int | None = None
    title: str | None = None
    url: str | None = None
    score: int | None = None
    text: str | None = None
    parent: int | None = None
    deleted: bool | None = None
    dead: bool | None = None

    @property
    def is_gone(self) -> bool:
        return bool(self.deleted or self.dead)

    @property
    def is_live(self) -> bool:
        words = self.title or self.text or ""
        return not self.is_gone and words.strip() not in ("", "[dead]", "[flagged]", "[deleted]", "[delayed]")

    def record(self) -> Record:
        stored = Item(
            id=self.id,
            type=self.type,
            by=self.by or None,
            time=self.time,
            title=self.title or None,
            url=self.url or None,
            # Only Firebase gives a score to what cannot be voted on.
            score=None if self.type in ("comment", "job") else self.score,
            text=self.text or None,
            parent=self.parent,
        )
        return Record(str(self.id), msgspec.json.encode(stored))


class _AlgoliaFields(msgspec.Struct, kw_only=True):
    author: str | None = None
    created_at_i: int | None = None
    title: str | None = None
    url: str | None = None
    points: int | None = None
    parent_id: int | None = None

    def to_item(self, item_id: int, kind: str | None, text: str | None) -> Item:
        return Item(
            item_id,
            kind,
            self.author,
            self.created_at_i,
            self.title,
            self.url,
            self.points,
            text,
            self.parent_id,
        )


class _Comment(_AlgoliaFields):
    id: int
    text: str | None = None


class _Hit(_AlgoliaFields, rename={"id": "objectID", "tags": "_tags"}):
    id: str
    tags: list[str] = msgspec.field(default_factory=list)
    story_text: str | None = None
    comment_text: str | None = None
    job_text: str | None = None


class _Tree(msgspec.Struct):
    id: int
    children: list[msgspec.Raw]


class _Search(msgspec.Struct, rename="camel"):
    hits: list[msgspec.Raw]
    nb_hits: int | None = None


class Thread(msgspec.Struct):
    id: int
    # The top level only. None is an entry that could not be read.
    comments: list[Item | None]


class SearchPage(msgspec.Struct):
    items: list[Item]
    is_last: bool


def read_items(body: bytes) -> list[Item | None]:
    return list(_decode_each(decode_json(body, list[msgspec.Raw]), Item))


def read_thread(body: bytes) -> Thread:
    tree = decode_json(body, _Tree)
    comments: list[Item | None] = []
    for comment in _decode_each(tree.children, _Comment):
        if comment is not None:
            comment.parent_id = tree.id
        comments.append(comment.to_item(comment.id, "comment", comment.text) if comment else None)
    return Thread(tree.id, comments)


def read_search(body: bytes) -> SearchPage:
    search = decode_json(body, _Search)
    items = []
    for hit in _decode_each(search.hits, _Hit):
        if hit and hit.id.isdecimal():
            kind = next((tag for tag in hit.tags if tag in (*STORY_TYPES, "comment")), None)
            items.append(hit.to_item(int(hit.id), kind, hit.story_text or hit.comment_text or hit.job_text))
    if search.hits and not items:
        raise FetchError("none of the search's hits could be read")
    return SearchPage(items, is_last=search.nb_hits is not None and len(search.hits) >= search.nb_hits)


def live_records(items: Iterable[Item | None]) -> list[Record | None]:
    """Records of the live items. An unreadable entry stays None, so that it is counted."""
    return [item.record() if item else None for item in items if item is None or item.is_live]


def _decode_each(entries: Iterable[msgspec.Raw], shape: type[T]) -> Iterator[T | None]:
    for entry in entries:
        try:
            yield decode_json(bytes(entry), shape)
        except FetchError:
            yield None
