import json
import os
import subprocess
import sys
from collections import Counter, defaultdict
from dataclasses import replace
from itertools import pairwise

import httpx
import pytest

from jobmarket.simulation import TRUE_MEDIAN_DAYS, Market, MarketPlan
from jobmarket.simulation.outages import Outage

BUSY = MarketPlan(days=50, companies=6, outage_rate=0.15, edit_rate=0.02, restamp_rate=0.1)
BOARDS_ONLY = replace(BUSY, hackernews=False, remoteok=False)


@pytest.fixture(scope="module")
def market():
    return Market(BUSY)


def records_of(answer):
    try:
        body = json.loads(answer.body)
    except ValueError:
        return {}
    return {str(record["id"]): record for record in (body if answer.source == "lever" else body["jobs"])}


def test_a_seed_gives_the_same_bytes_in_every_process():
    script = (
        "import hashlib; from jobmarket.simulation import *; market = Market(MarketPlan(days=9));"
        "print(hashlib.sha256(b''.join(answer.body for answer in market.answers(8))).hexdigest())"
    )
    digests = {
        subprocess.check_output([sys.executable, "-c", script], env=os.environ | {"PYTHONHASHSEED": seed})
        for seed in "12"
    }
    assert len(digests) == 1


def test_answers_depend_on_the_seed_and_not_on_earlier_questions(market):
    list(market.answers(40))
    assert list(market.answers(20)) == list(Market(BUSY).answers(20))
    assert list(market.answers(20)) != list(Market(replace(BUSY, seed=2)).answers(20))


@pytest.mark.parametrize("size", [2, 12, 45])
def test_an_observer_of_the_answers_finds_the_expected_spells(size):
    market = Market(replace(BOARDS_ONLY, postings_per_board=size))
    spells, running, trusted = [], defaultdict(dict), defaultdict(set)
    for day in range(market.plan.days):
        for answer in market.answers(day):
            ids, board = set(records_of(answer)), answer.board
            missing = len(trusted[board] - ids)
            looks_held = missing >= 5 and missing > 0.3 * len(trusted[board])
            outage = market.outages.get((answer.source, board, day))
            if outage in (None, Outage.EMPTY_LIST, Outage.SHORT_LIST):
                assert looks_held == (outage is not None)
            for key in ids:
                running[board].setdefault(key, [day, day])[1] = day
            if outage is None:
                trusted[board] = ids
                spells += [(key, *running[board].pop(key), day) for key in set(running[board]) - ids]
    spells += [(key, *seen, None) for board in running.values() for key, seen in board.items()]
    expected = [
        (s.source_id, s.first_seen_day, s.last_seen_day, s.closed_day) for s in market.expected_spells()
    ]
    assert sorted(spells) == sorted(expected)


def test_a_record_changes_only_when_its_posting_is_edited():
    market = Market(replace(BOARDS_ONLY, outage_rate=0, restamp_rate=0))
    postings = {posting.source_id: posting for posting in market.postings}
    days = [{k: r for a in market.answers(day) for k, r in records_of(a).items()} for day in range(15)]
    for day, (before, after) in enumerate(pairwise(days), 1):
        for key in before.keys() & after.keys():
            was_edited = any(day - 1 < edit.day <= day for edit in postings[key].edits)
            assert (before[key] != after[key]) == was_edited


def test_every_kind_of_event_occurs(market):
    postings = market.postings
    assert set(market.outages.values()) == set(Outage)
    assert not {day for _, _, day in market.outages} & {0, BUSY.days - 1}
    assert {edit.kind for posting in postings for edit in posting.edits} == {"title", "pay", "description"}
    assert {posting.source for posting in postings if posting.copy_of} == {"greenhouse", "remoteok"}
    assert any(posting.repost_of for posting in postings)
    assert any(spell.spell_number > 1 for spell in market.expected_spells())
    assert {"remoteok", "hackernews"} <= {p.source for p in postings if p.intervals[0].closed < BUSY.days}
    assert market.boards_on(0) != market.boards


def test_kaplan_meier_with_late_entry_recovers_the_stated_medians():
    market = Market(replace(BOARDS_ONLY, days=40, companies=300, postings_per_board=100))
    for role, true_median in TRUE_MEDIAN_DAYS.items():
        steps = []  # age, change in the number at risk, whether it is a closure
        for opened, closed in (p.intervals[0] for p in market.postings if p.role == role):
            steps += [(max(-opened, 0), 1, False), (min(closed, 39) - opened, -1, closed < 39)]
        at_risk, survival, median = 0, 1.0, 0.0
        for age, change, is_closure in sorted(steps):
            if is_closure and survival > 0.5:
                survival, median = survival * (1 - 1 / at_risk), age
            at_risk += change
        assert median == pytest.approx(true_median, rel=0.1), role


def test_companies_close_at_their_own_pace_and_sometimes_in_bulk():
    market = Market(replace(BOARDS_ONLY, days=60, companies=25, postings_per_board=200, outage_rate=0))
    closures = [(spell.board, spell.closed_day) for spell in market.expected_spells() if spell.closed_day]
    by_board = Counter(board for board, _ in closures)
    assert max(by_board.values()) > 1.7 * min(by_board.values())
    assert any(count > 5 * by_board[board] / 60 for (board, _), count in Counter(closures).items())


def test_the_services_agree_with_the_days_answers(market):
    answers = {answer.board: answer.body for answer in market.answers(0)}
    with httpx.Client(transport=market.transport(0), base_url="http://market.example") as client:
        board = market.boards["lever"][0]
        assert client.get(f"/v0/postings/{board}?mode=json").content == answers[board]
        assert client.get("/v1/boards/nobody/jobs").status_code == 404
        assert client.get("/api?tags=data").content == answers["data"]
        assert len(client.get("/api").json()) == BUSY.remoteok_window + 1
        hits = client.get("/api/v1/search_by_date?tags=story,author_whoishiring").json()["hits"]
        thread = next(hit["objectID"] for hit in hits if "Who is hiring?" in hit["title"])
        assert client.get(f"/api/v1/items/{thread}").content == answers[thread]
        newest = client.get("/v0/maxitem.json").json()
        assert client.get(f"/v0/item/{newest}.json").json()["id"] == newest
        assert client.get(f"/v0/item/{newest + 1}.json").json() is None


def test_a_benchmark_has_distinct_postings_of_which_few_change_overnight():
    market = Market(MarketPlan.benchmark(companies=6))
    before, after = ({k: r for a in market.answers(day) for k, r in records_of(a).items()} for day in (0, 1))
    assert len(before) == 6_000
    texts = [record["content"] for record in before.values() if "content" in record]
    assert len(set(texts)) == len(texts)
    changed = sum(record != before.get(key) for key, record in after.items())
    assert changed / len(before) == pytest.approx(0.024, abs=0.007)
