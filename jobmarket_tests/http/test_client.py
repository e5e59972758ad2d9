import asyncio
import gzip
import itertools
import json
import time
import tracemalloc
import zlib
from datetime import UTC, datetime, timedelta
from email.utils import format_datetime

import httpx
import pytest
from pydantic import HttpUrl

from jobmarket.http.client import Client, rebase
from jobmarket.http.limits import Limits
from jobmarket.sources import UNREACHABLE, FetchError

GZIP = {"Content-Encoding": "gzip"}


def get_all(urls, concurrency=4, rate=100_000, transport=None, **limits):
    """Each address's body, or its error."""

    async def run():
        async with Client(concurrency, rate, transport, Limits(**limits)) as client:
            return await asyncio.gather(*map(client.get, urls), return_exceptions=True)

    return asyncio.run(run())


def failure(url, **options):
    [error] = get_all([url], **options)
    assert isinstance(error, FetchError)
    return str(error)


def in_turn(*answers):
    remaining = iter(answers)
    return lambda request: next(remaining, answers[-1])


def test_names_itself_and_posts_json_with_the_given_headers(server):
    server.routes["/"] = lambda request: request.headers

    async def run():
        async with Client(1, 100) as client:
            return json.loads(await client.post(server.url, {"limit": 20}, {"X-Key": "k"}))

    headers = asyncio.run(run())
    assert headers["User-Agent"].startswith("jobmarket/")
    assert headers["X-Key"] == "k"
    assert json.loads(server.posts[0]) == {"limit": 20}


def test_base_url_replaces_only_scheme_and_host():
    assert rebase("https://a.example/v1/x", HttpUrl("http://127.0.0.1:81/v1/")) == "http://127.0.0.1:81/v1/x"
    assert rebase("https://a.example/v1/x", None) == "https://a.example/v1/x"


@pytest.mark.parametrize(
    "fault",
    [
        (429, {}, ""),
        (503, {"Retry-After": "soon"}, ""),
        (200, {"Content-Length": "99", "Connection": "close"}, "cut"),
        (200, GZIP, gzip.compress(b"whole")[:-4]),
    ],
)
def test_retries_what_may_pass(server, fault):
    server.routes["/"] = in_turn(fault, fault, (200, GZIP, gzip.compress(b"whole")))
    assert get_all([server.url]) == [b"whole"]


@pytest.mark.parametrize(("status", "requests"), [(500, 3), (404, 1), (204, 1)])
def test_a_failure_names_the_status_and_no_secret(server, status, requests):
    server.routes["/"] = (status, {}, "")
    detail = failure(server.url.replace("//", "//me:secret@") + "/?key=secret")
    assert f"HTTP {status}" in detail
    assert "secret" not in detail
    assert len(server.requests) == requests


def test_retry_after_pauses_the_whole_host(server):
    times = []
    server.routes["/busy"] = in_turn((429, {"Retry-After": "0.3"}, ""), "done")
    server.routes["/other"] = lambda request: times.append(time.monotonic()) or "done"
    start = time.monotonic()
    assert get_all([f"{server.url}/busy", f"{server.url}/other"], concurrency=1) == [b"done"] * 2
    assert times[0] - start >= 0.3


@pytest.mark.parametrize("as_date", [False, True])
def test_a_wait_past_the_limit_fails_the_hosts_requests_at_once(server, as_date):
    in_an_hour = format_datetime(datetime.now(UTC) + timedelta(hours=1), usegmt=True)
    server.routes["/"] = (429, {"Retry-After": in_an_hour if as_date else "3600"}, "")
    assert all("the limit is 60 s" in str(error) for error in get_all([server.url] * 5, concurrency=1))
    assert len(server.requests) == 1


def test_short_waits_do_not_add_up_without_end(server):
    server.routes["/"] = (429, {"Retry-After": "0.05"}, "")
    errors = get_all([server.url] * 20, concurrency=1, total_pause_seconds=0.12)
    assert "of waits" in str(errors[-1])
    assert len(server.requests) == 3


def test_keeps_to_the_concurrency_of_each_host():
    active, peaks = [], []

    async def answer(request):
        active.append(request.url.host)
        peaks.append((active.count(request.url.host), len(active)))
        await asyncio.sleep(0.05)
        active.remove(request.url.host)
        return httpx.Response(200)

    get_all(["http://a.test", "http://b.test"] * 5, concurrency=2, transport=httpx.MockTransport(answer))
    assert max(peaks) == (2, 4)


def test_keeps_to_the_rate(server):
    start = time.monotonic()
    get_all([server.url] * 5, rate=20, transport=httpx.MockTransport(lambda request: httpx.Response(200)))
    assert time.monotonic() - start >= 0.19


def test_follows_only_a_few_redirects_and_never_reads_their_bodies(server):
    server.routes["/old"] = lambda request: (301, {"Location": "/new"}, itertools.repeat(b"x" * 4096))
    server.routes.update({"/new": "moved", "/loop": (302, {"Location": "/loop"}, "")})
    assert get_all([f"{server.url}/old"], answer_seconds=2) == [b"moved"]
    assert failure(f"{server.url}/loop") == "more than 3 redirects"


def test_an_endless_answer_stops_at_the_cap(server):
    server.routes["/"] = lambda request: itertools.repeat(b"x" * 65536)
    assert "limit of 1 MB" in failure(server.url, answer_megabytes=1)


def test_an_answer_of_exactly_the_cap_is_read(server):
    server.routes["/"] = (200, {"Content-Encoding": "deflate"}, zlib.compress(bytes(2**20)))
    assert get_all([server.url], answer_megabytes=1) == [bytes(2**20)]


def test_an_over_compressed_answer_is_never_inflated_past_the_cap(server):
    server.routes["/"] = (200, GZIP, gzip.compress(bytes(50 * 2**20)))
    tracemalloc.start()
    try:
        assert "limit of 1 MB" in failure(server.url, answer_megabytes=1)
        assert tracemalloc.get_traced_memory()[1] < 15 * 2**20
    finally:
        tracemalloc.stop()


@pytest.mark.parametrize(
    ("encoding", "body", "cause"),
    [
        ("gzip, gzip", gzip.compress(gzip.compress(b"[]")), "not asked for"),
        ("gzip", b"plain text", "compression is broken"),
        ("gzip", gzip.compress(b"[]") + b"more", "goes on after"),
    ],
    ids=["twice", "broken", "trailing"],
)
def test_refuses_bad_compression(server, encoding, body, cause):
    server.routes["/"] = (200, {"Content-Encoding": encoding}, body)
    assert cause in failure(server.url)


def test_a_dripping_answer_stops_at_the_deadline(server):
    server.routes["/"] = lambda request: (time.sleep(0.02) or b" " for _ in itertools.count())
    assert "took over 0.2 s" in failure(server.url, answer_seconds=0.2)


def test_a_silent_host_times_out_and_is_given_up(server):
    server.routes["/"] = lambda request: time.sleep(1)
    assert "sent nothing for 0.05 s" in failure(server.url, silence_seconds=0.05)
    errors = get_all([server.url] * 20, concurrency=1, silence_seconds=0.05, timeouts=2)
    assert "timed out 2 times in a row" in str(errors[-1])


@pytest.mark.parametrize("error", [httpx.ConnectError, httpx.ConnectTimeout, httpx.ProxyError])
def test_a_host_is_given_up_after_three_failures_to_connect(error):
    tries = []

    def answer(request):
        if request.url.host == "up.test":
            return httpx.Response(200, content=b"fine")
        tries.append(request)
        raise error("")

    urls = ["http://down.test"] * 20 + ["http://up.test"]
    *errors, other = get_all(urls, concurrency=1, transport=httpx.MockTransport(answer))
    assert all(str(error).startswith(UNREACHABLE) for error in errors)
    assert (len(tries), other) == (3, b"fine")


def test_failures_to_connect_count_only_in_a_row():
    fails = itertools.cycle([True, True, False])

    def answer(request):
        if next(fails):
            raise httpx.ConnectError("")
        return httpx.Response(200, content=b"fine")

    async def run():
        async with Client(1, 100_000, httpx.MockTransport(answer)) as client:
            return [await client.get("http://flaky.test") for _ in range(3)]

    assert asyncio.run(run()) == [b"fine"] * 3
