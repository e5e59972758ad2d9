"""Both proxies are played by a loopback server, and no name is looked up."""

import os
import socket

import pytest

from jobmarket.http import addresses
from jobmarket_tests.http.test_client import failure, get_all
from jobmarket_tests.sources.server import Server, _Handler


class SocksHandler(_Handler):
    """Shakes hands as SOCKS5, then answers as the host that was asked for."""

    def handle(self):
        self.rfile.read(self.rfile.read(2)[1])
        self.wfile.write(b"\5\0")
        self.rfile.read(self.rfile.read(5)[4] + 2)
        self.wfile.write(b"\5\0\0\1" + bytes(6))
        super().handle()


@pytest.fixture(autouse=True)
def _no_network(monkeypatch):
    async def resolve(host, port):
        if host == "inside.example":
            return ["10.0.0.1"]
        raise socket.gaierror

    monkeypatch.setattr(addresses, "resolve", resolve)
    for name in list(os.environ):
        if name.lower().endswith("_proxy"):
            monkeypatch.delenv(name)


@pytest.mark.parametrize("scheme", ["http", "socks5", "socks5h", "socks"])
def test_a_redirect_to_another_origin_goes_through_the_proxy(server, monkeypatch, scheme):
    if scheme != "http":
        server.RequestHandlerClass = SocksHandler
    monkeypatch.setenv("ALL_PROXY", server.url.replace("http", scheme))
    server.routes["/old"] = (302, {"Location": "http://b.example/new"}, "")
    server.routes["/new"] = lambda request: request.headers["Host"]
    assert get_all(["http://a.example/old"]) == [b"b.example"]


@pytest.mark.parametrize("host", ["inside.example", "intranet", "db.internal", "10.0.0.1"])
def test_a_proxy_is_no_way_to_a_private_address(server, monkeypatch, host):
    monkeypatch.setenv("HTTP_PROXY", server.url)
    server.routes["/"] = (302, {"Location": f"http://{host}/"}, "")
    assert "not public" in failure("http://a.example/")
    assert server.requests == ["http://a.example/"]


def test_no_proxy_is_obeyed(server, monkeypatch):
    monkeypatch.setenv("HTTP_PROXY", server.url)
    monkeypatch.setenv("NO_PROXY", "localhost,127.0.0.1")
    with Server({"/": "direct"}) as other:
        assert get_all([other.url]) == [b"direct"]


def test_an_unusable_proxy_fails_the_fetch_without_its_password(server, monkeypatch):
    monkeypatch.setenv("ALL_PROXY", server.url.replace("http://", "socks4://me:sesame@"))
    assert failure(server.url) == "the proxy in the environment is no http, https or socks5 address"
