from datetime import timedelta

import pytest

from jobmarket.archive import Archive, Shelf
from jobmarket.ingest.rounds import fetch_round
from jobmarket.observations import Outcome
from jobmarket.sources import tags
from jobmarket_tests.answers import greenhouse
from jobmarket_tests.sources.rounds import Rounds, ids
from jobmarket_tests.sources.server import Server


def tagged(body, tag='W/"1"'):
    return lambda request: (
        (304, {}, "") if request.headers.get("If-None-Match") == tag else (200, {"ETag": tag}, body)
    )


def is_read_again(rounds):
    return all(body is not None for _, body in rounds.fetch()["acme"].records)


@pytest.fixture
def rounds(server):
    server.routes["*"] = tagged(greenhouse([1, 2]))
    rounds = Rounds("greenhouse", server.url, boards=["acme"])
    rounds.fetch()
    return rounds


@pytest.mark.parametrize("source", ["greenhouse", "lever", "ashby"])
def test_not_modified_is_a_whole_answer_with_the_last_listing(server, source):
    jobs = [{"id": 1}, {}]
    server.routes["*"] = tagged(jobs if source == "lever" else {"jobs": jobs})
    rounds = Rounds(source, server.url, boards=["acme"])
    *_, answer = (rounds.fetch()["acme"] for _ in range(3))
    assert (answer.outcome, answer.records, answer.unreadable_count) == (Outcome.OK, [("1", None)], 1)


def test_a_changed_board_is_read_and_its_new_tag_kept(server, rounds):
    server.routes["*"] = tagged(greenhouse([2, 3]), '"2"')
    assert is_read_again(rounds)
    assert rounds.fetch()["acme"].records == [("2", None), ("3", None)]


def test_a_partial_answer_leaves_no_tag(server, rounds):
    server.routes["*"] = tagged(greenhouse([1], total=2), '"2"')
    assert [rounds.fetch()["acme"].outcome for _ in range(2)] == [Outcome.PARTIAL] * 2
    server.routes["*"] = tagged(greenhouse([1, 2]))
    assert is_read_again(rounds)


def test_a_tag_is_sent_only_to_its_own_address(rounds):
    with Server({"*": tagged(greenhouse([7]))}) as other:
        rounds.settings = Rounds("greenhouse", other.url, boards=["acme"]).settings
        assert ids(rounds.fetch()["acme"]) == ["7"]


def test_an_old_tag_is_not_sent(rounds, monkeypatch):
    monkeypatch.setattr(tags, "TRUSTED_FOR", timedelta())
    assert is_read_again(rounds)


def test_the_archive_gives_the_last_listing_unless_its_records_were_lost(server, rounds, tmp_path):
    def fetch():
        tally = fetch_round(archive, {"greenhouse": rounds.settings}, "run")["greenhouse"]
        return tally.listed, tally.new_records

    archive = Archive(tmp_path)
    assert [fetch(), fetch(), fetch()] == [(2, 2), (2, 0), (2, 0)]
    hashes = archive.scan(Shelf.FETCHES, "greenhouse", ["record_hashes"])
    assert [row for table in hashes for row in table["record_hashes"].to_pylist()].count([None, None]) == 2
    archive.segments(Shelf.RECORDS, "greenhouse")[0].path.unlink()
    assert fetch() == (2, 2)


def test_not_modified_without_a_tag_is_a_failure(server):
    server.routes["*"] = (304, {}, "")
    assert Rounds("lever", server.url, boards=["acme"]).fetch()["acme"].outcome == Outcome.FAILED
