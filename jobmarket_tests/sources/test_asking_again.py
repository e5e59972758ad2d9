"""Failures that pass, and services that ask to be left alone."""

import asyncio
import socket

import httpx
import pytest

from jobmarket.http import limits
from jobmarket.observations import Answer, Outcome
from jobmarket.sources import SOURCES, UNREACHABLE, asking, fetch_source
from jobmarket.sources.polling import boards_to_retry
from jobmarket_tests.answers import greenhouse
from jobmarket_tests.sources.rounds import Rounds

BOARDS = [f"board{number}" for number in range(30)]
TENANTS = [f"{board}.wd5.jobs" for board in BOARDS]


def mocked(source, answer, **settings):
    """The rounds, and the requests that they made."""
    asked = []
    transport = httpx.MockTransport(lambda request: asked.append(request) or answer(request))
    return Rounds(source, "", transport, base_url=None, **settings), asked


def offline(request):
    raise httpx.ConnectError("no such name")


@pytest.mark.parametrize("failures", [3, 20])
def test_a_failure_of_dns_at_the_start_loses_nothing(server, monkeypatch, failures):
    left, look_up, answers = iter(range(failures)), socket.getaddrinfo, []

    def waking(host, *rest, **options):
        if next(left, None) is not None:
            raise socket.gaierror(socket.EAI_AGAIN, "Temporary failure in name resolution")
        return look_up("127.0.0.1", *rest, **options)

    monkeypatch.setattr(socket, "getaddrinfo", waking)
    server.routes["*"] = greenhouse([1])
    rounds = Rounds("greenhouse", f"http://localhost:{server.server_port}", boards=BOARDS)
    asyncio.run(fetch_source(rounds.source_type, rounds.settings, rounds, lambda *each: answers.append(each)))
    assert sorted((board, answer.outcome) for board, answer in answers) == [(b, "ok") for b in sorted(BOARDS)]


def test_the_wait_for_the_network_ends(monkeypatch):
    monkeypatch.setattr(asking, "NETWORK_WAIT_SECONDS", 0)
    rounds, asked = mocked("greenhouse", offline, boards=BOARDS, concurrency=1)
    assert [answer.detail.startswith(UNREACHABLE) for answer in rounds.fetch().values()] == [True] * 30
    assert len(asked) == 6


def test_a_board_that_fails_is_asked_again_after_the_others(server):
    server.routes["*"] = greenhouse([1])
    server.routes["/v1/boards/a/jobs"] = lambda _: (
        greenhouse([1]) if len(server.requests) > 4 else (503, {}, "")
    )
    answers = Rounds("greenhouse", server.url, boards=["a", "b"], concurrency=1).fetch()
    assert [(board, answer.outcome) for board, answer in answers.items()] == [("b", "ok"), ("a", "ok")]


def test_429_without_a_wait_pauses_for_longer_each_time_and_then_stops(monkeypatch):
    pauses = []
    monkeypatch.setattr(limits.Pace, "pause", lambda self, seconds, detail: pauses.append(seconds))
    rounds, asked = mocked("greenhouse", lambda _: httpx.Response(429), boards=BOARDS, concurrency=1)
    rounds.fetch()
    assert ([round(pause / pauses[0]) for pause in pauses], len(asked)) == ([1, 2, 4, 8, 16], 6)


@pytest.mark.parametrize(("source", "boards"), [("greenhouse", BOARDS), ("workday", TENANTS)])
def test_403s_in_a_row_stop_a_service(source, boards):
    rounds, asked = mocked(source, lambda _: httpx.Response(403), boards=boards, concurrency=1)
    assert ["HTTP 403" in answer.detail for answer in rounds.fetch().values()] == [True] * 30
    assert len(asked) == 8


def test_a_tenant_that_cannot_be_reached_costs_no_other():
    def answer(request):
        is_gone = request.url.host.startswith("board0.")
        return offline(request) if is_gone else httpx.Response(200, json={"jobPostings": []})

    answers = mocked("workday", answer, boards=TENANTS, concurrency=1)[0].fetch()
    assert [board for board in answers if answers[board].outcome != Outcome.OK] == TENANTS[:1]


@pytest.mark.parametrize(("source", "boards"), [("workable", BOARDS), ("workday", TENANTS)])
def test_a_wait_of_hours_holds_across_runs(source, boards):
    busy = httpx.Response(429, headers={"Retry-After": "10800"})
    rounds, asked = mocked(source, lambda _: busy, boards=boards, concurrency=1)
    for hours, requests in [(0, 1), (1, 1), (1.5, 1), (0.6, 2)]:
        rounds.wait(hours=hours)
        assert requests == 2 or not boards_to_retry((), rounds)
        assert {answer.outcome for answer in rounds.fetch().values()} == {Outcome.FAILED}
        assert len(asked) == requests


def test_the_default_rates_are_under_those_that_get_429():
    assert SOURCES["workable"].settings_type().requests_per_second < 1
    assert SOURCES["workday"].settings_type().requests_per_second < 2


def test_retries_come_at_growing_intervals_and_begin_again_the_next_day():
    rounds, failure = Rounds("lever", "http://lever.test"), Answer(Outcome.FAILED, detail="HTTP 503")
    rounds.store("unknown", Answer(Outcome.FAILED, detail="HTTP 404"))
    retried = []
    for quarter in range(110):
        if boards := boards_to_retry((), rounds):
            retried.append((quarter, *boards))
        if boards or quarter % 96 == 0:
            rounds.store("down", failure)
        rounds.wait(minutes=15)
    assert retried == [(quarter, "down") for quarter in (1, 5, 21, 97, 101)]


def test_a_retry_keeps_to_the_caps_on_polls():
    rounds, asked = mocked("jobicy", lambda _: httpx.Response(503), industries=["all"])
    rounds.fetch()
    for due in (set(), {"all"}):
        rounds.wait(minutes=40)
        assert boards_to_retry(rounds.source_type.poll_caps, rounds) == due
    assert len(asked) == 1
