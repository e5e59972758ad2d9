"""TopCV in a real browser, on loopback."""

import socket
import subprocess
import sys

import pytest

from jobmarket.http import browser
from jobmarket.http.client import USER_AGENT
from jobmarket.observations import Outcome
from jobmarket.sources import UNREACHABLE
from jobmarket_tests.browsers import skip_without_browser
from jobmarket_tests.sources.fake_topcv import card, detail, listing
from jobmarket_tests.sources.rounds import Rounds, ids
from jobmarket_tests.sources.server import Server

SEARCH = "/tim-viec-lam-data-engineer"


@pytest.fixture(autouse=True)
def _browser():
    """Overrides the stand-in that the other modules use."""


def fetch(server):
    return Rounds("topcv", server.url).fetch()["data-engineer"]


def test_names_itself_runs_the_sites_scripts_and_loads_nothing_else(server):
    skip_without_browser()
    agents = []
    with Server({"*": "x"}) as other:
        extras = (
            f'<img src="/logo.png"><script src="/cards.js"></script><script src="{other.url}/t.js"></script>'
            f'<iframe src="{other.url}/frame"></iframe><script src="/moved.js"></script>'
            f'<script>new WebSocket("ws://127.0.0.1:{other.server_port}/socket")</script>'
        )
        server.routes = {
            SEARCH: lambda request: agents.append(request.headers["User-Agent"]) or listing(card(1)) + extras,
            "/cards.js": f"document.write({card(2)!a})",
            "/moved.js": (302, {"Location": f"{other.url}/moved.js"}, ""),
            "/viec-lam/job/1.html": detail(),
            "/viec-lam/job/2.html": (302, {"Location": f"{other.url}/job"}, ""),
        }
        answer = fetch(server)
    assert (answer.outcome, ids(answer)) == (Outcome.PARTIAL, ["1", "2"])
    assert other.requests == []
    assert "/logo.png" not in server.requests
    assert agents == [USER_AGENT]


def test_a_challenge_is_a_failed_fetch_and_is_not_run(server):
    skip_without_browser()
    server.routes[SEARCH] = '<html><title>Just a moment...</title><script src="/cdn-cgi/solve.js"></script>'
    answer = fetch(server)
    assert answer.outcome == Outcome.FAILED
    assert "challenge" in answer.detail
    assert [path for path in server.requests if path != "/favicon.ico"] == [f"{SEARCH}?page=1"]


def test_without_a_network_it_says_so():
    skip_without_browser()
    with socket.socket() as not_listening:
        not_listening.bind(("127.0.0.1", 0))
        [answer] = Rounds("topcv", f"http://127.0.0.1:{not_listening.getsockname()[1]}").fetch().values()
    assert answer.detail.startswith(UNREACHABLE)


def test_a_missing_extra_is_a_failed_fetch(server, monkeypatch):
    monkeypatch.setattr(browser, "find_spec", lambda name: None)
    answer = fetch(server)
    assert answer.outcome == Outcome.FAILED
    assert "install jobmarket[browser]" in answer.detail


@pytest.mark.parametrize(
    ("program", "cause"), [("no-such-browser", "not a program"), ("false", "did not start")]
)
def test_a_missing_or_broken_browser_is_a_failed_fetch(server, monkeypatch, program, cause):
    skip_without_browser()
    monkeypatch.setenv(browser.CHROMIUM_VARIABLE, program)
    answer = fetch(server)
    assert answer.outcome == Outcome.FAILED
    assert cause in answer.detail


def test_playwright_is_not_imported_until_a_fetch():
    code = "import sys, jobmarket.sources; sys.exit('playwright' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0
