import json

from jobmarket.observations import Outcome
from jobmarket.sources.workable import Workable
from jobmarket_tests.sources.rounds import ids

CORK, PORTO = {"shortcode": "A1", "city": "Cork"}, {"shortcode": "A1", "city": "Porto"}


def read(*jobs):
    return Workable.read(json.dumps({"name": "Fennwick", "jobs": jobs}).encode())


def test_a_repeated_shortcode_is_one_record_in_any_order():
    assert read(CORK, PORTO) == read(PORTO, CORK)
    assert (read(CORK, PORTO).outcome, ids(read(CORK, PORTO))) == (Outcome.OK, ["A1"])


def test_an_entry_without_a_shortcode_costs_one_posting():
    answer = read(CORK, None, {"shortcode": " "}, {"shortcode": ["A2"]})
    assert (answer.outcome, ids(answer), answer.unreadable_count) == (Outcome.OK, ["A1"], 3)
