"""The requests to Hacker News's two services: Firebase knows each item, and Algolia searches."""

import asyncio
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any

from pydantic import HttpUrl

from jobmarket.http.client import Client, rebase
from jobmarket.http.errors import FetchError
from jobmarket.sources.hackernews.items import Item, SearchPage, Thread, read_search, read_thread
from jobmarket.sources.records import decode_json

# Algolia gives no more hits than this for one search, however it is paged.
SEARCH_CAP = 1000

_ITEM_OR_NULL: Any = Item | None


@dataclass
class Lookup:
    """What Firebase said of some ids. One that is in no field is not there yet: null, or delayed."""

    live: list[Item] = field(default_factory=list)
    gone: set[int] = field(default_factory=set)
    errors: list[FetchError] = field(default_factory=list)

    @property
    def faults(self) -> list[str]:
        return [f"{self.errors[0]}; items not read: {len(self.errors)}"] if self.errors else []


class Services:
    def __init__(self, client: Client, base_url: HttpUrl | None, search_url: HttpUrl | None) -> None:
        self._client = client
        self._firebase = rebase("https://hacker-news.firebaseio.com/v0", base_url)
        self._algolia = rebase("https://hn.algolia.com/api/v1", search_url)
        # A job story is on two boards, and is asked for once.
        self._item_requests: dict[int, asyncio.Task[Item | FetchError | None]] = {}

    async def story_ids(self, list_name: str) -> list[int]:
        ids = decode_json(await self._client.get(f"{self._firebase}/{list_name}.json"), list[int | None])
        return [item_id for item_id in dict.fromkeys(ids) if item_id is not None]

    async def look_up(self, item_ids: Iterable[int]) -> Lookup:
        lookup = Lookup()
        for result in await asyncio.gather(*map(self._request_once, item_ids)):
            if isinstance(result, FetchError):
                lookup.errors.append(result)
            elif result and result.is_gone:
                lookup.gone.add(result.id)
            elif result and result.is_live:
                lookup.live.append(result)
        return lookup

    async def thread(self, thread_id: int) -> Thread:
        thread = read_thread(await self._client.get(f"{self._algolia}/items/{thread_id}"))
        if thread.id != thread_id:
            raise FetchError("the answer is another thread than the one asked for")
        return thread

    async def search(self, tags: str, count: int, until: int | None = None) -> SearchPage:
        """The newest items with these tags, up to and including the second `until`."""
        params: dict[str, str | int] = {"tags": tags, "hitsPerPage": min(count, SEARCH_CAP)}
        if until is not None:
            params["numericFilters"] = f"created_at_i<={until}"
        return read_search(await self._client.get(f"{self._algolia}/search_by_date", params))

    def _request_once(self, item_id: int) -> asyncio.Task[Item | FetchError | None]:
        if item_id not in self._item_requests:
            self._item_requests[item_id] = asyncio.create_task(self._request_item(item_id))
        return self._item_requests[item_id]

    async def _request_item(self, item_id: int) -> Item | FetchError | None:
        try:
            body = await self._client.get(f"{self._firebase}/item/{item_id}.json")
            item: Item | None = decode_json(body, _ITEM_OR_NULL)
        except FetchError as error:
            return error
        if item and item.id != item_id:
            return FetchError("the answer is another item than the one asked for")
        return item
