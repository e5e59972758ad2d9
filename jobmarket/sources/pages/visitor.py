"""Getting one page as a well-behaved robot: robots.txt is asked before every step, on every host."""

import asyncio
from collections import defaultdict
from collections.abc import Container
from typing import NamedTuple

import httpx
from protego import Protego

from jobmarket.http.addresses import RefusedError, check_link, origin
from jobmarket.http.client import Client, Reply
from jobmarket.http.errors import FetchError
from jobmarket.http.limits import Limits

ROBOT_NAME = "jobmarket"
# RFC 9309: a 4xx means that there are no rules, and 500 KiB is all that has to be read.
_NO_RULES = frozenset(range(400, 500)) - {httpx.codes.TOO_MANY_REQUESTS}
_ROBOTS_BYTES = 500 * 1024
_REDIRECTS = 5


class Page(NamedTuple):
    url: httpx.URL
    reply: Reply


class Robots:
    """Each origin's robots.txt, read once in a round."""

    def __init__(self, client: Client) -> None:
        self._client = client
        self._rules: dict[object, Protego | FetchError] = {}
        self._locks: defaultdict[object, asyncio.Lock] = defaultdict(asyncio.Lock)

    async def rules(self, url: httpx.URL, home: httpx.URL) -> Protego:
        # An origin can be one board's own, and out of bounds for another.
        key = (origin(url), origin(url) == origin(home))
        async with self._locks[key]:
            if key not in self._rules:
                try:
                    self._rules[key] = await self._read(url, home)
                except RefusedError as error:
                    self._rules[key] = error
                except FetchError as error:
                    self._rules[key] = FetchError(
                        f"{error}, so robots.txt is unknown and the site was left alone"
                    )
        rules = self._rules[key]
        if isinstance(rules, FetchError):
            raise rules
        return rules

    async def _read(self, site: httpx.URL, home: httpx.URL) -> Protego:
        url = site.copy_with(raw_path=b"/robots.txt", fragment=None)
        for _ in range(_REDIRECTS + 1):
            result = await self._client.follow_link(url, home, _NO_RULES)
            if isinstance(result, Reply):
                rules = Protego.parse(result.body[:_ROBOTS_BYTES].decode("utf-8-sig", errors="replace"))
                if 0 < (delay := _delay(rules)) <= Limits.pause_seconds:
                    self._client.keep_apart(site, delay)
                return rules
            url = result
        raise FetchError(f"more than {_REDIRECTS} redirects")


class Visitor:
    """One board's visits, and what they have used of its allowance."""

    def __init__(self, client: Client, robots: Robots, home: httpx.URL, max_pages: int) -> None:
        self._client = client
        self._robots = robots
        self._home = home
        self._pages_left = max_pages
        self._seconds_left = Limits.total_pause_seconds

    @property
    def is_spent(self) -> bool:
        return self._pages_left <= 0 or self._seconds_left <= 0

    async def visit(self, url: httpx.URL, accept: Container[int] = ()) -> Page:
        """Raises RefusedError where robots.txt or the address forbids it, and FetchError if it fails."""
        for step in range(_REDIRECTS + 1):
            try:
                await self._ask_leave(url)
            except RefusedError:
                # A first step on the board's own site was refused without any request.
                self._pages_left -= step == 0 and origin(url) != origin(self._home)
                raise
            except FetchError:
                self._pages_left -= step == 0
                raise
            self._pages_left -= step == 0
            result = await self._client.follow_link(url, self._home, accept)
            if isinstance(result, Reply):
                return Page(url, result)
            url = result
        raise FetchError(f"more than {_REDIRECTS} redirects")

    async def _ask_leave(self, url: httpx.URL) -> None:
        if origin(url) != origin(self._home):
            check_link(url)
        rules = await self._robots.rules(url, self._home)
        if not rules.can_fetch(str(url), ROBOT_NAME):
            raise RefusedError(f"the robots.txt of {url.host} does not allow the page")
        delay = _delay(rules)
        if delay > Limits.pause_seconds:
            raise FetchError(
                f"the robots.txt of {url.host} asks for over {Limits.pause_seconds:g} s between pages"
            )
        self._seconds_left -= delay


def _delay(rules: Protego) -> float:
    return max(0, rules.crawl_delay(ROBOT_NAME) or 0)
