"""Which proxy the user's environment names for an address."""

from urllib.request import getproxies, proxy_bypass

import httpx

from jobmarket.http.errors import FetchError


def proxy_for(url: httpx.URL) -> str | None:
    proxies = getproxies()
    proxy = proxies.get(url.scheme) or proxies.get("all")
    if not proxy or proxy_bypass(url.netloc.decode()) or proxy_bypass(url.host):
        return None
    scheme, _, rest = proxy.rpartition("://")
    # Desktops write `socks://`, which httpx does not know.
    return {"": "http", "socks": "socks5"}.get(scheme, scheme) + f"://{rest}"


def open_transport(proxy: str | None) -> httpx.AsyncHTTPTransport:
    try:
        return httpx.AsyncHTTPTransport(proxy=proxy, limits=httpx.Limits(max_connections=None))
    except (ValueError, httpx.InvalidURL):
        # Its own message quotes the proxy's address, which can hold a password.
        raise FetchError("the proxy in the environment is no http, https or socks5 address") from None
