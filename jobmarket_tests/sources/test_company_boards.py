import httpx
import pytest
from pydantic import ValidationError

from jobmarket.ingest.following.candidates import candidates
from jobmarket.observations import BoardRules, FeedKind
from jobmarket.sources import SOURCES
from jobmarket.sources.ashby import Ashby, AshbySettings
from jobmarket_tests.sources.rounds import Rounds, ids


def test_the_default_boards_come_with_their_companies():
    assert sum(len(SOURCES[name].settings_type().boards) for name in ("greenhouse", "lever", "ashby")) == 115
    assert Ashby.rules("1password") == BoardRules(FeedKind.COMPLETE, company="1Password")
    assert Ashby.rules("tarnwick").company is None


def test_two_spellings_are_one_board():
    assert AshbySettings(boards=[" Ramp ", "ramp", "n8n"]).boards == ["ramp", "n8n"]


@pytest.mark.parametrize("board", ["", "..", "a/b", "a?b", "https://jobs.ashbyhq.com/ramp"])
def test_what_is_no_board_name_is_refused(board):
    with pytest.raises(ValidationError, match="not a board name"):
        AshbySettings(boards=[board])


def test_levers_eu_boards_are_asked_for_in_the_eu():
    asked = []
    transport = httpx.MockTransport(lambda request: asked.append(str(request.url)) or httpx.Response(404))
    Rounds("lever", "", transport, base_url=None, boards=["a", "b"], eu_boards=["b"]).fetch()
    assert sorted(asked) == [
        "https://api.eu.lever.co/v0/postings/b?mode=json",
        "https://api.lever.co/v0/postings/a?mode=json",
    ]


def test_levers_capitals_are_sent_and_the_board_keeps_its_lower_case_name(server):
    server.routes = {"/v0/postings/AcmeCo": [{"id": 1}], "/v0/postings/plain": [{"id": 2}]}
    answers = Rounds("lever", server.url, boards=["acmeco", "AcmeCo", "Plain"]).fetch()
    assert {board: ids(answer) for board, answer in answers.items()} == {"acmeco": ["1"], "plain": ["2"]}
    assert candidates("jobs.lever.co/AcmeCo/0b6f") == [("lever", "boards", "AcmeCo")]


def test_an_ashby_name_can_hold_spaces(server):
    server.routes["/posting-api/job-board/acme%20co"] = {"jobs": [{"id": 1}]}
    [(_, _, entry)] = candidates("jobs.ashbyhq.com/Acme%20Co")
    answers = Rounds("ashby", server.url, boards=[entry, "Acme Co", "Acme%20Co"]).fetch()
    assert {board: ids(answer) for board, answer in answers.items()} == {"acme co": ["1"]}
    assert Ashby.board_named("acme%20co") == "acme co"
