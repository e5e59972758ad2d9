"""For tests of sources that drive a browser."""

from contextlib import asynccontextmanager
from types import SimpleNamespace
from unittest import mock

import httpx
import pytest

from jobmarket.errors import JobmarketError
from jobmarket.http.browser import launch_options
from jobmarket.sources.topcv import source
from jobmarket.sources.topcv.tab import Tab


def skip_without_browser():
    try:
        launch_options()
    except JobmarketError as error:
        pytest.skip(str(error))


class PlainPage:
    """As much of Playwright's page as a Tab uses, over plain HTTP."""

    async def goto(self, url, timeout):
        from playwright.async_api import Error

        try:
            self._response = httpx.get(url, trust_env=False)
        except httpx.ConnectError:
            raise Error("net::ERR_CONNECTION_REFUSED") from None
        return SimpleNamespace(status=self._response.status_code)

    async def content(self):
        return self._response.text


def without_starting_browsers():
    """A browser takes seconds to start. The source still judges every answer itself."""

    @asynccontextmanager
    async def open_tab(site, host):
        yield Tab(PlainPage(), host)

    return mock.patch.object(source, "open_tab", open_tab)
