"""One browser tab that says who it is, and loads nothing but one site's pages and scripts."""

import asyncio
import re
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from typing import TYPE_CHECKING, Any

import httpx

from jobmarket.errors import JobmarketError
from jobmarket.http.addresses import origin
from jobmarket.http.browser import launch_options
from jobmarket.http.client import USER_AGENT
from jobmarket.http.errors import UNREACHABLE, FetchError
from jobmarket.http.limits import Host, Limits

if TYPE_CHECKING:
    from playwright.async_api import BrowserContext, Page, Route

_WANTED = {"document", "script", "xhr", "fetch"}
_REFUSALS = {httpx.codes.UNAUTHORIZED, httpx.codes.FORBIDDEN, httpx.codes.TOO_MANY_REQUESTS}
_CHALLENGE = re.compile(r"<title>\s*(Just a moment|Attention Required)|id=\"challenge-form\"", re.IGNORECASE)
_NO_CONNECTION = re.compile(r"NAME_NOT_RESOLVED|CONNECTION_REFUSED|UNREACHABLE|DISCONNECTED|PROXY")


class BlockedError(FetchError):
    """The site has turned us away, and is not asked again in this round."""


class Tab:
    def __init__(self, page: "Page", host: Host) -> None:
        self._page = page
        self._host = host

    async def read(self, url: httpx.URL) -> str:
        from playwright.async_api import Error

        try:
            async with self._host.turn(), asyncio.timeout(Limits.answer_seconds):
                response = await self._page.goto(str(url), timeout=Limits.silence_seconds * 1000)
                status, text = response.status if response else 0, await self._page.content()
        except (Error, TimeoutError) as error:
            # Only the code: the message quotes the address.
            cause = code[0] if (code := re.search(r"ERR_\w+", str(error))) else type(error).__name__
            if _NO_CONNECTION.search(cause):
                raise FetchError(f"{UNREACHABLE} to {self._host.name} ({cause})") from None
            raise FetchError(f"the browser could not load a page of {self._host.name} ({cause})") from None
        if status in _REFUSALS or _CHALLENGE.search(text):
            raise BlockedError(f"{self._host.name} sent a block or challenge page (HTTP {status})")
        if status != httpx.codes.OK:
            raise FetchError(f"HTTP {status} from {self._host.name}")
        return text


@asynccontextmanager
async def open_tab(site: httpx.URL, host: Host) -> AsyncIterator[Tab]:
    try:
        # No other host resolves, whatever a page's scripts try.
        options = launch_options(
            f"--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE {site.host}",
            "--blink-settings=imagesEnabled=false",
        )
    except JobmarketError as error:
        raise FetchError(str(error)) from None
    from playwright.async_api import Error, async_playwright

    async with async_playwright() as playwright:
        try:
            browser = await playwright.chromium.launch(**options)
        except Error:
            raise FetchError(f"the browser {options['executable_path'].name} did not start") from None
        try:
            context = await browser.new_context(
                user_agent=USER_AGENT, service_workers="block", accept_downloads=False
            )
            yield Tab(await _confined_page(context, site), host)
        finally:
            await browser.close()


async def _confined_page(context: "BrowserContext", site: httpx.URL) -> "Page":
    from playwright.async_api import Error

    def is_on_site(address: str) -> bool:
        with suppress(httpx.InvalidURL):
            url = httpx.URL(address)
            # A challenge's scripts live there, and are never run.
            return origin(url) == origin(site) and not url.path.startswith("/cdn-cgi/")
        return False

    async def judge(route: "Route") -> None:
        is_wanted = route.request.resource_type in _WANTED and is_on_site(route.request.url)
        with suppress(Error):
            await (route.continue_() if is_wanted else route.abort())

    async def judge_redirect(event: dict[str, Any]) -> None:
        request = {"requestId": event["requestId"]}
        with suppress(Error):
            if is_on_site(event["request"]["url"]):
                await devtools.send("Fetch.continueRequest", request)
            else:
                await devtools.send("Fetch.failRequest", request | {"errorReason": "BlockedByClient"})

    await context.route("**/*", judge)
    await context.route_web_socket("**/*", lambda socket: None)
    page = await context.new_page()
    # Playwright's routes never see where a redirect leads. The browser's own protocol does.
    devtools = await context.new_cdp_session(page)
    devtools.on("Fetch.requestPaused", judge_redirect)
    await devtools.send("Fetch.enable")
    return page
