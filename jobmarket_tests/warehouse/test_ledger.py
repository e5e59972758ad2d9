import pytest
from hypothesis import given
from hypothesis import strategies as st

from jobmarket.observations import BoardRules, FeedKind, Outcome
from jobmarket.warehouse.ledger import BoardLedger
from jobmarket_tests.answers import at

COMPLETE = BoardRules(FeedKind.COMPLETE)


def outcomes(counts_by_hour, rules=COMPLETE):
    ledger = BoardLedger()
    return [
        ledger.observe(dict.fromkeys(map(str, range(count)), 1), Outcome.OK, at(hour / 24), rules).outcome
        for hour, count in counts_by_hour.items()
    ]


@pytest.mark.parametrize(
    ("counts_by_hour", "expected"),
    [
        ({0: 100, 1: 70}, "ok ok"),
        ({0: 100, 1: 69}, "ok held"),
        ({0: 6, 1: 2}, "ok ok"),
        ({0: 4, 1: 0, 20: 0, 21: 0, 22: 0}, "ok held held ok ok"),
        ({0: 0, 1: 0}, "ok ok"),
        ({0: 5, 1: 0, 100: 0, 200: 0}, "ok held held held"),
        ({0: 100, 1: 50, 20: 50, 21: 50}, "ok held held ok"),
        pytest.param({0: 100, 1: 0, 30: 50}, "ok held held", id="an empty answer starts no clock"),
        pytest.param({0: 100, 1: 50, 30: 10, 60: 10}, "ok held held ok", id="a second drop waits its turn"),
        pytest.param({0: 100, 1: 50, 2: 100, 30: 50}, "ok held ok held", id="a recovery resets the clock"),
    ],
)
def test_drops_are_held(counts_by_hour, expected):
    assert outcomes(counts_by_hour) == expected.split()


def test_arrivals_dilute_no_drop_while_it_is_held():
    ledger = BoardLedger()
    for minute, ids in enumerate([range(20), range(20, 80), range(20, 80)]):
        verdict = ledger.observe(dict.fromkeys(map(str, ids), 1), Outcome.OK, at(minute / 1440), COMPLETE)
    assert (verdict.detail, verdict.departures) == ("20 of 20 postings went at once", {})


def test_a_window_may_turn_over_but_not_empty():
    assert outcomes({0: 100, 1: 10, 2: 0}, BoardRules(FeedKind.WINDOW)) == ["ok", "ok", "held"]
    assert outcomes({0: 0}, BoardRules(FeedKind.WINDOW, never_empty=True)) == ["held"]
    assert outcomes({0: 100, 1: 0}, BoardRules(FeedKind.LOG)) == ["ok", "ok"]


def test_postings_seen_only_in_partial_answers_are_protected_too():
    ledger = BoardLedger()
    ledger.observe(dict.fromkeys("abcdefgh", 1), Outcome.PARTIAL, at(0), COMPLETE)
    assert ledger.observe({}, Outcome.OK, at(1), COMPLETE).outcome == "held"


@given(st.lists(st.dictionaries(st.sampled_from("abcdefgh"), st.integers(1, 3)), max_size=8))
def test_the_changes_add_up_to_each_answer(listings):
    ledger, rebuilt = BoardLedger(), {}
    for day, listing in enumerate(listings):
        for source_id, is_listed, record_hash in ledger.observe(
            listing, Outcome.OK, at(day), COMPLETE
        ).changes:
            assert rebuilt.get(source_id) != record_hash
            rebuilt[source_id] = record_hash if is_listed else None
        assert {key: value for key, value in rebuilt.items() if value} == listing


def test_a_record_that_was_not_read_again_is_no_change_when_it_next_is():
    ledger = BoardLedger()
    verdicts = [ledger.observe({"a": hash_}, Outcome.OK, at(0), COMPLETE) for hash_ in (1, None, 1, 2)]
    assert [len(verdict.changes) for verdict in verdicts] == [1, 0, 0, 1]
