"""The redirect guard. Nothing here connects anywhere but to the tests' own servers."""

import asyncio
from ipaddress import ip_address

import httpcore
import httpx
import pytest

from jobmarket.http import addresses
from jobmarket.http.addresses import PublicBackend, RefusedError, is_public
from jobmarket_tests.http.test_client import failure, get_all
from jobmarket_tests.sources.server import Server

PRIVATE = ["127.0.0.1", "10.1.2.3", "169.254.1.1", "100.64.0.1", "0.0.0.0", "224.0.0.1", "::1", "fe80::1"]
DISGUISED = ["fd00::1", "fec0::1", "::ffff:10.0.0.1", "::10.0.0.1", "64:ff9b::a00:1", "2002:a00:1::"]


@pytest.mark.parametrize("address", PRIVATE + DISGUISED)
def test_what_is_not_public(address):
    assert not is_public(ip_address(address))


@pytest.mark.parametrize("address", ["93.184.216.34", "2606:2800:220:1::1", "64:ff9b::5db8:d822"])
def test_what_is_public(address):
    assert is_public(ip_address(address))


@pytest.mark.parametrize("host", ["127.0.0.1", "localhost", "2130706433", "[::ffff:127.0.0.1]"])
def test_a_redirect_to_another_private_origin_is_refused(server, host):
    with Server({"*": "secret"}) as other:
        server.routes["/"] = (302, {"Location": f"http://{host}:{other.server_port}/"}, "")
        assert "not public" in failure(server.url)
    assert other.requests == []
    assert server.requests == ["/"]


@pytest.mark.parametrize(
    "target", ["file:///made/up", "ftp://b.example/", "mailto:a@b.example", "http://10.0.0.1/"]
)
def test_a_redirect_to_another_scheme_or_a_private_literal_is_never_sent(target):
    asked = []

    def answer(request):
        asked.append(str(request.url))
        return httpx.Response(302, headers={"Location": target})

    assert "refused" in failure("https://a.example/", transport=httpx.MockTransport(answer))
    assert asked == ["https://a.example/"]


def test_a_redirect_to_a_public_origin_is_followed(server, monkeypatch):
    monkeypatch.setattr(addresses, "is_public", lambda address: True)
    with Server({"/": "moved"}) as other:
        server.routes["/"] = (302, {"Location": other.url}, "")
        assert get_all([server.url]) == [b"moved"]


def test_the_address_that_was_checked_is_the_one_connected_to(monkeypatch):
    answers, connected = iter([["93.184.216.34"], ["93.184.216.34", "10.0.0.1"]]), []

    async def resolve(host, port):
        return next(answers)

    async def connect(self, host, *_):
        connected.append(host)

    monkeypatch.setattr(addresses, "resolve", resolve)
    monkeypatch.setattr(httpcore.AnyIOBackend, "connect_tcp", connect)
    asyncio.run(PublicBackend().connect_tcp("shifty.example", 80))
    with pytest.raises(RefusedError):
        asyncio.run(PublicBackend().connect_tcp("shifty.example", 80))
    assert connected == ["93.184.216.34"]
