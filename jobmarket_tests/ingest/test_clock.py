from datetime import UTC, datetime, timedelta
from email.utils import format_datetime

import httpx
import pytest

from jobmarket.archive import Archive, ArchiveMemory, ArchiveWriter, Shelf
from jobmarket.ingest.rounds import fetch_round
from jobmarket.observations import Answer, Outcome, Record
from jobmarket.settings import Settings
from jobmarket.warehouse import health
from jobmarket_tests.answers import START, archive_of, greenhouse, greenhouse_job

SETTINGS = Settings(sources={"greenhouse": {"boards": ["acme"]}})
TWO_YEARS = timedelta(days=730)


def fetch(archive, jobs, service_time, **headers):
    if service_time:
        headers["Date"] = format_datetime(service_time, usegmt=True)
    transport = httpx.MockTransport(lambda _: httpx.Response(200, json=greenhouse(jobs), headers=headers))
    fetch_round(archive, SETTINGS.enabled_sources, "run", transport)
    return ArchiveMemory(archive, "greenhouse").last_observed()["acme"]


def is_about(moment, expected):
    return abs(moment - expected) < timedelta(minutes=1)


@pytest.mark.parametrize("error", [TWO_YEARS, -TWO_YEARS, timedelta(hours=7)])
def test_a_wrong_clock_is_named_and_the_services_time_is_taken(tmp_path, caplog, error):
    now, archive = datetime.now(UTC), Archive(tmp_path)
    assert is_about(fetch(archive, [1], now - error), now - error)
    assert "clock" in caplog.text
    # So that polls keep their pace.
    [past] = ArchiveMemory(archive, "greenhouse").fetches()["acme"]
    assert is_about(past.observed_at, now)
    board = {"last_fetch_at": now - error, "last_whole_at": now - error, "last_detail": past.detail}
    [fault] = health.recently_trusted(health.Evidence(None, [board], now))
    assert (fault.subject, fault.only_warns) == ("the clock", True)


def test_a_cached_answer_does_not_move_the_clock(tmp_path):
    now = datetime.now(UTC)
    assert is_about(fetch(Archive(tmp_path), [1], now - timedelta(hours=5), Age="18000"), now)


def test_a_home_with_dates_in_the_future_recovers(builder, tmp_path):
    now, job = (
        datetime.now(UTC),
        greenhouse_job(1, application_deadline=str(datetime.now(UTC) + TWO_YEARS / 2)),
    )
    archive = archive_of(tmp_path, [("greenhouse", "acme", 0, greenhouse([job, 2]))])
    for second in range(3):
        with ArchiveWriter(archive, "greenhouse") as writer:
            moment = now + TWO_YEARS + timedelta(seconds=second)
            writer.add("acme", Answer(Outcome.OK, [Record("1", None)]), moment, f"run {second}")
    builder.build(archive, SETTINGS)
    assert builder.rows("select as_of from about") == [(START.replace(tzinfo=None),)]

    assert is_about(fetch(archive, [job], datetime.now(UTC)), datetime.now(UTC))
    builder.build(archive, SETTINGS, afresh=False)
    details = builder.rows("select detail from fetches where observed_at <= now() order by observed_at")
    assert ["dated again" in (detail or "") for (detail,) in details] == [False, True, True, True, False]
    assert builder.rows("select status, closed_at <= now() from postings order by source_id") == [
        ("open", None),
        ("closed", True),
    ]
    assert not builder.rows("from posting_history where greatest(valid_from, valid_to) > now()")


def test_without_a_services_word_no_date_is_changed(tmp_path):
    archive = archive_of(tmp_path, [("greenhouse", "acme", 9_000, greenhouse([1]))])
    [before] = archive.segments(Shelf.FETCHES, "greenhouse")
    assert fetch(archive, [1], None) > START + timedelta(days=9_000)
    assert before.path.exists()
