"""What every source must do. A new source inherits these tests by adding fixtures/<name>.json."""

import json
import tomllib

import pytest
from pydantic import ValidationError

from jobmarket.observations import FeedKind, Outcome
from jobmarket.sources import SOURCES, read_recorded
from jobmarket_tests.sources.rounds import Rounds, ids, load_fixture

BLOCK_PAGE = "<!DOCTYPE html><html><title>Just a moment</title>private-words</html>"


def cut(body):
    text = body if isinstance(body, str) else json.dumps(body)
    return text[: len(text) * 2 // 3]


FAULTS = {
    "forbidden": lambda body: (403, {}, body),
    "unknown": lambda body: (404, {}, body),
    "throttled": lambda body: (429, {}, body),
    "server error": lambda body: (500, {}, body),
    "part of the content": lambda body: (206, {}, body),
    "block page": lambda body: BLOCK_PAGE,
    "no body": lambda body: "",
    "null": lambda body: None,
    "error object": lambda body: {"error": "private-words"},
    "cut": cut,
}


@pytest.fixture(params=SOURCES)
def name(request):
    return request.param


@pytest.fixture
def rounds(name, server):
    server.routes.update(load_fixture(name)["routes"])
    return Rounds(name, server.url, **load_fixture(name)["settings"])


def test_reads_the_postings_of_its_fixture(name, rounds):
    answers = rounds.fetch()
    assert {answer.outcome for answer in answers.values()} == {Outcome.OK}
    boards = [board for board in answers if SOURCES[name].rules(board).kind != FeedKind.LOG]
    listed = {source_id for board in boards for source_id in ids(answers[board])}
    assert listed == {posting["source_id"] for posting in load_fixture(name)["postings"]}
    assert all(isinstance(json.loads(rounds.bodies[source_id]), dict) for source_id in listed)
    assert all(SOURCES[name].watches(rounds.settings, board) for board in answers)


def test_a_second_round_changes_no_record(rounds):
    rounds.fetch()
    before = dict(rounds.bodies)
    rounds.wait(hours=2)
    assert {answer.outcome for answer in rounds.fetch().values()} == {Outcome.OK}
    assert rounds.bodies == before


@pytest.mark.parametrize("fault", FAULTS)
def test_a_faulty_answer_is_never_ok(rounds, server, fault):
    server.routes = {path: FAULTS[fault](body) for path, body in server.routes.items()}
    answers = rounds.fetch()
    assert answers
    for answer in answers.values():
        assert answer.outcome != Outcome.OK
        assert answer.detail
        assert "private-words" not in answer.detail
        assert not answer.detail.startswith("unexpected")


@pytest.mark.parametrize(
    "body", [b"", BLOCK_PAGE.encode(), b'[{"id": 1', b"\xff\xfe", b"[" * 100_000], ids=len
)
def test_an_unusable_recording_is_a_failed_fetch(name, body):
    assert read_recorded(SOURCES[name], body).outcome == Outcome.FAILED


def test_starter_settings_are_the_defaults(name):
    settings_type = SOURCES[name].settings_type
    notes, header, lines = SOURCES[name].starter_settings.partition(f"[sources.{name}]")
    # A source that is off by default has its whole table commented out.
    if notes.endswith("# "):
        lines = lines.replace("\n# ", "\n")
    table = tomllib.loads(header + lines)["sources"][name]
    assert settings_type(**table) == settings_type()


def test_a_misspelled_setting_is_refused(name):
    with pytest.raises(ValidationError, match="bords"):
        SOURCES[name].settings_type(bords=[])
