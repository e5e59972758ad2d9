"""Where a link or a redirect may lead: to the origin that the user chose, or to a public address."""

import asyncio
import socket
from collections.abc import Iterable
from contextlib import suppress
from ipaddress import IPv4Address, IPv6Address, ip_address, ip_network

import httpcore
import httpx

from jobmarket.http.errors import FetchError

_NAT64 = ip_network("64:ff9b::/96")
_LOCAL_ENDINGS = (".localhost", ".local", ".internal", ".lan", ".home.arpa")


class RefusedError(FetchError):
    """An address that is never asked."""


def origin(url: httpx.URL) -> tuple[str, str, int | None]:
    return url.scheme, url.host, url.port


def is_public(address: IPv4Address | IPv6Address) -> bool:
    if isinstance(address, IPv6Address):
        # These forms carry an IPv4 address, and reach it.
        translated = IPv4Address(address.packed[-4:]) if address in _NAT64 else None
        if carried := address.ipv4_mapped or address.sixtofour or translated:
            return is_public(carried)
        if address.is_site_local:
            return False
    return address.is_global and not address.is_multicast and not address.is_reserved


def check_link(url: httpx.URL) -> None:
    """Refuse what can be refused without a look-up. Names are checked as they are connected to."""
    if url.scheme not in ("http", "https") or not url.host or (url.port or 0) > 65535:
        raise RefusedError("refused a link or redirect that is not a web address")
    with suppress(ValueError):
        _check_address(url.host)


def _check_address(address: str) -> None:
    if not is_public(ip_address(address)):
        raise RefusedError("refused a link or redirect to an address that is not public")


async def resolve(host: str, port: int) -> list[str]:
    found = await asyncio.get_running_loop().getaddrinfo(host, port, type=socket.SOCK_STREAM)
    return list(dict.fromkeys(str(entry[4][0]) for entry in found))


async def check_name(url: httpx.URL, seconds: float) -> None:
    """For a request through a proxy, which makes the connection itself and may be alone in having DNS."""
    name = url.host.rstrip(".")
    if name.endswith(_LOCAL_ENDINGS) or not ("." in name or ":" in name):
        raise RefusedError("refused a link or redirect to an address that is not public")
    with suppress(OSError, UnicodeError):
        for address in await asyncio.wait_for(resolve(url.host, url.port or 0), seconds):
            _check_address(address)


class PublicBackend(httpcore.AnyIOBackend):
    """Connects to the very address that it checked, so a name cannot change its answer in between."""

    async def connect_tcp(
        self,
        host: str,
        port: int,
        timeout: float | None = None,
        local_address: str | None = None,
        socket_options: Iterable[httpcore.SOCKET_OPTION] | None = None,
    ) -> httpcore.AsyncNetworkStream:
        try:
            addresses = await asyncio.wait_for(resolve(host, port), timeout)
        except (OSError, UnicodeError) as error:
            raise httpcore.ConnectError("the name was not found") from error
        for address in addresses:
            _check_address(address)
        # IPv4 first, since a broken IPv6 route costs a whole time-out.
        *others, last = sorted(addresses, key=lambda address: ":" in address)[:3]
        for address in others:
            with suppress(httpcore.ConnectError, httpcore.ConnectTimeout):
                return await super().connect_tcp(address, port, timeout, local_address, socket_options)
        return await super().connect_tcp(last, port, timeout, local_address, socket_options)


class PublicTransport(httpx.AsyncHTTPTransport):
    """Reaches public addresses only."""

    def __init__(self) -> None:
        # httpx has no argument for the network backend, and this pool is all that its transport holds.
        self._pool = httpcore.AsyncConnectionPool(
            httpx.create_ssl_context(), max_connections=None, network_backend=PublicBackend()
        )
