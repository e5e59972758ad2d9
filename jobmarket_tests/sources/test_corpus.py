"""The sources against real recordings, whose counts were made apart from this code."""

import gzip
import json
import re

import pytest

from jobmarket.observations import Outcome
from jobmarket.sources import SOURCES
from jobmarket_tests.sources.rounds import Rounds


@pytest.mark.parametrize(("name", "count"), [("greenhouse", 547), ("lever", 82), ("ashby", 484)])
def test_company_boards(shared, standin, name, count):
    boards = [path.name.removesuffix(".json.gz") for path in (shared / "corpus" / "day" / name).iterdir()]
    answers = Rounds(name, standin.url, boards=boards).fetch().values()
    assert {answer.outcome for answer in answers} == {Outcome.OK}
    assert sum(len(answer.records) for answer in answers) == count


def test_remoteok(standin):
    rounds = Rounds("remoteok", standin.url)
    assert {answer.outcome for answer in rounds.fetch().values()} == {Outcome.OK}
    assert len(rounds.bodies) == 194


def test_no_footer_or_token_survives_a_month_of_remoteok(shared):
    postings = set()
    for path in (shared / "corpus" / "history" / "remoteok" / "all").iterdir():
        for source_id, body in SOURCES["remoteok"].read(gzip.decompress(path.read_bytes())).records:
            assert not re.search(rb"MjAzLjAu|beta feature to avoid|Please mention the word \*", body)
            assert json.loads(body)["id"] == source_id
            postings.add(source_id)
    assert len(postings) == 1079


def test_hackernews(standin):
    rounds = Rounds("hackernews", standin.url)
    answers = rounds.fetch()
    assert {answer.outcome for answer in answers.values()} == {Outcome.OK}
    threads = [answer for board, answer in answers.items() if board.isdigit()]
    assert len(threads) == 3
    # Of the 1,017 that are neither dead nor deleted, one reads only "[flagged]".
    assert sum(len(thread.records) for thread in threads) == 1016
    assert len(answers["jobs"].records) == 60

    standin.requests.clear()
    assert not rounds.has_news()
    assert set(rounds.fetch()) == {"stories", "jobs", "47975571"}
    assert not [path for path in standin.requests if path.startswith("/v0/item/")]
