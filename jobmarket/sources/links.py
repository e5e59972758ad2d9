"""Asking for the addresses that answers give: redirects, and each page's link to the next."""

from collections.abc import Callable
from typing import NamedTuple

import httpx
from pydantic import HttpUrl

from jobmarket.http.addresses import RefusedError
from jobmarket.http.client import Client, Reply, rebase
from jobmarket.http.errors import REDIRECTED_AWAY, FetchError
from jobmarket.http.limits import Limits
from jobmarket.observations import Record


class GoneError(FetchError):
    """The service has no such list."""


class Page(NamedTuple):
    # None for an entry without an id.
    records: list[Record | None]
    # As sent.
    next_link: object = None


class Pages(NamedTuple):
    records: list[Record | None]
    faults: list[str]
    # The last page that was allowed links to another.
    goes_on: bool = False


class Listing:
    """A list at one address. Its links get the client's guards, and lead to `base_url` if there is one."""

    def __init__(self, client: Client, url: str, base_url: HttpUrl | None) -> None:
        self._client = client
        self._base_url = base_url
        self._home = httpx.URL(rebase(url, base_url))

    async def get(self, url: httpx.URL | None = None) -> bytes:
        url = url or self._home
        for _ in range(Limits.redirects + 1):
            result = await self._client.follow_link(url, self._home, [httpx.codes.NOT_FOUND])
            if isinstance(result, Reply):
                if result.status == httpx.codes.NOT_FOUND:
                    raise GoneError(f"HTTP 404 Not Found from {url.netloc.decode()}")
                return result.body
            # A vendor's home page is no board, and a 403 or 429 from it would count against every board.
            if not result.path.rstrip("/").endswith(self._home.path):
                raise GoneError(f"{REDIRECTED_AWAY} by {url.netloc.decode()}, so the board is unknown")
            url = self._resolve(str(result), url)
        raise FetchError(f"more than {Limits.redirects} redirects")

    async def pages(self, read_page: Callable[[bytes], Page], most: int) -> Pages:
        """Raises FetchError only if the first page fails."""
        records, link = read_page(await self.get())
        asked = [self._home]
        while link:
            if len(asked) >= most:
                return Pages(records, [], goes_on=True)
            try:
                url = self._resolve(link, asked[-1])
                if url in asked:
                    raise FetchError("the link leads back to an earlier page")
                more, link = read_page(await self.get(url))
            except FetchError as error:
                return Pages(records, [f"page {len(asked) + 1} failed: {error}"])
            records += more
            asked.append(url)
        return Pages(records, [])

    def _resolve(self, link: object, found_at: httpx.URL) -> httpx.URL:
        try:
            if isinstance(link, str):
                return httpx.URL(rebase(str(found_at.join(link)), self._base_url))
        except (httpx.InvalidURL, ValueError):
            pass
        raise RefusedError("refused a link that is not a web address")
