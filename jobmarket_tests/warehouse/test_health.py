import json

import duckdb
import pytest

from jobmarket.warehouse import health
from jobmarket_tests.answers import at

SOUND = {
    "board": "all",
    "kind": "window",
    "max_age_days": None,
    "first_fetch_at": at(0),
    "last_outcome": "ok",
    "last_detail": None,
    "last_fetch_at": at(10),
    "last_trusted_at": at(10),
    "last_whole_at": at(10),
    "last_arrival_at": at(10),
    "posting_count": 100,
    "usual_count": 100,
    "unreadable_count": 0,
    "is_lost": False,
}


def severities(check, **changes):
    faults = check(health.Evidence(None, [SOUND | changes], at(10)))
    return ["warn" if fault.only_warns else "error" for fault in faults]


@pytest.mark.parametrize(
    ("check", "changes", "severity"),
    [
        (health.fetched_whole, {"last_outcome": "held"}, "error"),
        (health.fetched_whole, {"last_outcome": "failed", "is_lost": True}, "warn"),
        (health.recently_trusted, {"last_whole_at": at(8)}, "error"),
        (health.recently_trusted, {"last_whole_at": None}, "error"),
        (health.recently_trusted, {"last_whole_at": at(1), "is_lost": True}, "warn"),
        (health.records_readable, {"unreadable_count": 6}, "error"),
        (health.usual_volume, {"posting_count": 69}, "warn"),
        (health.fresh_sample, {"last_arrival_at": at(7)}, "warn"),
        (health.not_empty, {"posting_count": 0}, "error"),
        (health.not_empty, {"board": "data"}, "error"),
    ],
)
def test_each_check_passes_a_sound_board_and_fails_a_faulty_one(check, changes, severity):
    assert severities(check) == []
    assert severities(check, **changes) == [severity]


def test_a_company_board_may_stand_still():
    assert severities(health.fresh_sample, kind="complete", last_arrival_at=at(0)) == []


@pytest.mark.parametrize(
    ("marks", "highest_stored", "expected"),
    [
        ([5, 9], 9, []),
        ([9, 5], 5, [("fell", False)]),
        ([5, 9], 8, [("differs", False)]),
        ([5, 9, 9], 9, [("stuck", True)]),
    ],
)
def test_high_water_mark(marks, highest_stored, expected):
    connection = duckdb.connect()
    connection.execute(
        f"create table listing_changes as select 'stories' board, '{highest_stored}' source_id"
    )
    connection.execute("create table fetches (board text, observed_at timestamp, cursor text)")
    connection.executemany(
        "insert into fetches values ('stories', ?, ?)",
        [(at(day), json.dumps({"mark": mark})) for day, mark in enumerate(marks)],
    )
    faults = health.high_water_mark(health.Evidence(connection, [], at(10)))
    assert [(fault.subject, fault.only_warns) for fault in faults] == expected
