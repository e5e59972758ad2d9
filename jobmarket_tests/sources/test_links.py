"""Pages and redirects, through Teamtailor, where a list that is not whole would close postings."""

import httpx
import pytest

from jobmarket.http.errors import is_unknown_board
from jobmarket.observations import Outcome
from jobmarket.sources import SOURCES
from jobmarket_tests.sources.rounds import Rounds, ids

SITE = "https://acme.teamtailor.com"


def page(*listed, then=None):
    return {"items": [{"id": each, "title": "Buyer"} for each in listed], "next_url": then}


def fetch(server):
    return Rounds("teamtailor", server.url, boards=[SITE]).fetch()["acme.teamtailor.com"]


@pytest.mark.parametrize("link", [f"{SITE}/jobs.json?page=2", "?page=2"])
def test_the_next_page_is_asked_of_the_base_url(server, link):
    server.routes = {"/jobs.json": page("a", then=link), "/jobs.json?page=2": page("b")}
    answer = fetch(server)
    assert (answer.outcome, ids(answer)) == (Outcome.OK, ["a", "b"])


@pytest.mark.parametrize(
    "second",
    [(500, {}, ""), (404, {}, ""), (302, {"Location": "/"}, ""), "<html>", page("a"), page(then="?page=2")],
    ids=["error", "unknown", "redirect", "web page", "repeat", "loop"],
)
def test_a_bad_later_page_makes_the_answer_partial(server, second):
    server.routes = {"/jobs.json": page("a", then="?page=2"), "/jobs.json?page=2": second}
    answer = fetch(server)
    assert (answer.outcome, ids(answer)) == (Outcome.PARTIAL, ["a"])


def test_an_endless_list_is_partial(server, monkeypatch):
    monkeypatch.setattr("jobmarket.sources.teamtailor.MOST_PAGES", 3)
    server.routes["/jobs.json"] = lambda _: page(len(server.requests), then=f"?page={len(server.requests)}")
    assert (fetch(server).outcome, len(server.requests)) == (Outcome.PARTIAL, 3)


@pytest.mark.parametrize(
    "link", ["http://127.0.0.1/jobs.json", "ftp://acme.example/jobs.json", "http://acme.example:port", 2]
)
def test_a_link_that_may_not_be_followed_is_not(link):
    asked = []

    def answer(request):
        asked.append(str(request.url))
        return httpx.Response(200, stream=httpx.Response(200, json=page("a", then=link)).stream)

    [found] = Rounds("teamtailor", None, httpx.MockTransport(answer), boards=[SITE]).fetch().values()
    assert (found.outcome, asked) == (Outcome.PARTIAL, [f"{SITE}/jobs.json"])
    assert "refused" in found.detail


def test_a_redirect_to_a_home_page_is_an_unknown_board(server):
    server.routes = {"/jobs.json": (307, {"Location": "/"}, ""), "/": page()}
    answer = fetch(server)
    assert (answer.outcome, server.requests) == (Outcome.FAILED, ["/jobs.json"])
    assert is_unknown_board(answer.detail)


def test_a_list_that_moved_is_followed(server):
    server.routes = {"/jobs.json": (301, {"Location": "/en/jobs.json"}, ""), "/en/jobs.json": page("a")}
    assert ids(fetch(server)) == ["a"]


def test_a_recorded_first_page_is_not_the_whole_board():
    assert SOURCES["teamtailor"].read(b'{"items":[{"id":1}],"next_url":"?page=2"}').outcome == Outcome.PARTIAL
