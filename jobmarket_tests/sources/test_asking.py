import asyncio
import socket
import subprocess
import sys
from datetime import UTC, datetime, timedelta

import httpx
import pytest

from jobmarket.observations import Outcome, PastFetch
from jobmarket.sources import SOURCES, UNREACHABLE, fetch_source
from jobmarket_tests.sources.rounds import Rounds


def test_a_boards_failure_is_its_own():
    def answer(request):
        if "buggy" in request.url.path:
            raise KeyError("private-words")
        return httpx.Response(404 if "gone" in request.url.path else 200, json=[{"id": 1}])

    boards = ["buggy", "gone", "sound"]
    answers = Rounds("lever", "http://lever.test", httpx.MockTransport(answer), boards=boards).fetch()
    assert [answers[board].outcome for board in boards] == [Outcome.FAILED, Outcome.FAILED, Outcome.OK]
    assert answers["buggy"].detail.startswith("unexpected KeyError at test_asking.py:")
    assert "private-words" not in answers["buggy"].detail


def test_a_failure_to_choose_boards_fails_the_watched_ones(server, monkeypatch):
    monkeypatch.setattr(SOURCES["lever"], "due_boards", lambda self: 1 / 0)
    assert Rounds("lever", server.url, boards=["a"]).fetch()["a"].outcome == Outcome.FAILED


def test_answers_are_handed_over_as_they_arrive_and_a_failure_to_store_stops_the_round(server):
    rounds = Rounds("greenhouse", server.url, concurrency=2)

    def store(board, answer):
        raise OSError("disk full")

    with pytest.raises(OSError, match="disk full"):
        asyncio.run(fetch_source(rounds.source_type, rounds.settings, rounds, store))
    assert len(server.requests) <= 2


@pytest.mark.parametrize("name", SOURCES)
def test_without_a_network_every_board_says_so(name):
    with socket.socket() as not_listening:
        not_listening.bind(("127.0.0.1", 0))
        answers = Rounds(name, f"http://127.0.0.1:{not_listening.getsockname()[1]}").fetch()
    assert all(answer.detail.startswith(UNREACHABLE) for answer in answers.values())
    assert {answer.outcome for answer in answers.values()} <= {Outcome.FAILED}


@pytest.mark.parametrize(("hours_ago", "is_due"), [([], True), ([7], True), ([7, 5], False)])
def test_a_polled_source_has_news_once_its_interval_has_passed(server, hours_ago, is_due):
    rounds = Rounds("remoteok", server.url)
    now = datetime.now(UTC)
    rounds.history["all"] = [PastFetch(now - timedelta(hours=hours), Outcome.OK) for hours in hours_ago]
    assert rounds.has_news() == is_due
    assert not server.requests


def test_a_source_that_is_not_polled_has_no_news(server):
    assert not Rounds("lever", server.url).has_news()


def test_sources_load_without_the_other_layers():
    script = "import sys, jobmarket.sources; print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True)
    assert not {"dagster", "duckdb", "jobmarket.archive", "jobmarket.extraction"} & set(loaded.stdout.split())
