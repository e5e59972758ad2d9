import socket
from datetime import UTC, datetime, timedelta

import pytest

from jobmarket.archive import Archive, ArchiveMemory
from jobmarket.ingest.rounds import fetch_round
from jobmarket.observations import Outcome, PastFetch
from jobmarket.warehouse.health import checks_for
from jobmarket_tests.sources.rounds import Rounds, load_fixture


def polled(name, server, minutes_ago=()):
    server.routes.update(load_fixture(name)["routes"])
    rounds, now = Rounds(name, server.url), datetime.now(UTC)
    rounds.history["all"] = [PastFetch(now - timedelta(minutes=ago), Outcome.OK) for ago in minutes_ago]
    return rounds


@pytest.mark.parametrize(
    ("name", "minutes_ago", "is_asked"),
    [
        ("jobicy", [59], False),
        ("jobicy", [61], True),
        ("jobicy", [-30], False),
        ("jobicy", [-500_000], True),
        ("remotive", [0], True),
        ("remotive", [0, 0], False),
        ("remotive", [2, 0], True),
        ("remotive", [1430, 900, 600, 300], False),
        ("remotive", [1450, 900, 600, 300], True),
    ],
)
def test_a_source_at_its_cap_is_not_asked(server, name, minutes_ago, is_asked):
    answers = polled(name, server, minutes_ago).fetch()
    assert len(answers) == len(server.requests) == is_asked


def test_the_sensor_leaves_a_poll_for_the_daily_run(server):
    rounds, by_sensor = polled("remotive", server), 0
    for hour in range(48):
        if hour % 24 == 23:
            assert rounds.fetch()
        elif rounds.has_news():
            assert rounds.fetch()
            by_sensor += 1
        rounds.wait(minutes=59.9)
    assert by_sensor >= 4


def test_an_error_uses_up_one_poll_and_is_not_retried(server):
    rounds = Rounds("jobicy", server.url)
    server.routes["*"] = (503, {}, "")
    assert rounds.fetch()["data-science"].outcome == Outcome.FAILED
    assert not rounds.fetch()
    assert len(server.requests) == 1


def test_the_archive_holds_the_cap_but_not_for_a_failure_to_connect(server, tmp_path):
    archive = Archive(tmp_path)
    with socket.socket() as not_listening:
        not_listening.bind(("127.0.0.1", 0))
        offline = Rounds("jobicy", f"http://127.0.0.1:{not_listening.getsockname()[1]}").settings
        fetch_round(archive, {"jobicy": offline}, "offline")
    for batch in ("first", "second"):
        fetch_round(archive, {"jobicy": polled("jobicy", server).settings}, batch)
    fetches = ArchiveMemory(archive, "jobicy").fetches()["data-science"]
    assert [fetch.outcome for fetch in fetches] == [Outcome.FAILED, Outcome.OK]
    assert len(server.requests) == 1


def test_a_fixed_sample_is_not_checked_for_standing_still():
    assert "jobicy_fresh_sample" in [check.name for check in checks_for("jobicy")]
    assert "remotive_fresh_sample" not in [check.name for check in checks_for("remotive")]
