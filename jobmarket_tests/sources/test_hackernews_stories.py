import json

import pytest

from jobmarket.observations import Outcome
from jobmarket.sources.hackernews import stories
from jobmarket_tests.sources.fake_hackernews import FakeHackerNews


@pytest.fixture
def site():
    site = FakeHackerNews()
    site.add_stories(3)
    return site


@pytest.fixture
def rounds(site):
    rounds = site.rounds()
    rounds.fetch()
    site.requests.clear()
    return rounds


def listed(answer):
    return sorted(int(record.source_id) for record in answer.records)


def cursor(rounds):
    return json.loads(rounds.cursors["stories"])


def test_the_first_fetch_takes_the_newest_500(site):
    added = site.add_stories(520)
    assert listed(site.rounds().fetch()["stories"]) == added[-500:]


def test_later_fetches_ask_only_for_what_is_above_the_mark(site, rounds):
    added = site.add_stories(2)
    assert listed(rounds.fetch()["stories"]) == added
    assert listed(rounds.fetch()["stories"]) == []
    assert sorted(site.asked_items()) == added
    assert cursor(rounds) == {"mark": added[-1]}


@pytest.mark.parametrize("count", [501, 2600])
def test_no_story_is_lost_when_many_appear_between_fetches(site, rounds, count):
    added = site.add_stories(count)
    answer = rounds.fetch()["stories"]
    assert (answer.outcome, listed(answer)) == (Outcome.OK, added)
    assert len(site.asked_items()) == 500


@pytest.mark.parametrize("obstacle", ["outage", "lag", "too many searches"])
def test_a_gap_that_cannot_be_filled_stays_owed(site, rounds, monkeypatch, obstacle):
    added = site.add_stories(1100)
    if obstacle == "outage":
        site.failing.add("numericFilters")
    elif obstacle == "lag":
        site.unindexed.update(added[50:])
    else:
        monkeypatch.setattr(stories, "SEARCHES_PER_GAP", 1)
    first = rounds.fetch()["stories"]
    assert (first.outcome, cursor(rounds)["mark"]) == (Outcome.PARTIAL, added[-1])

    site.failing.clear()
    site.unindexed.clear()
    second = rounds.fetch()["stories"]
    assert (second.outcome, sorted(listed(first) + listed(second))) == (Outcome.OK, added)
    assert cursor(rounds) == {"mark": added[-1]}


def test_a_second_with_too_many_stories_is_reported_and_passed(site, rounds):
    earlier = site.add_stories(2)
    site.add_stories(1100, time=1_790_000_000)
    assert "one second" in rounds.fetch()["stories"].detail
    assert listed(rounds.fetch()["stories"]) == earlier


@pytest.mark.parametrize("obstacle", ["null", "delayed", "failed"])
def test_a_story_that_was_not_there_yet_is_asked_for_again(site, rounds, obstacle):
    late, newer = site.add_stories(2)
    if obstacle == "null":
        site.null.add(late)
    elif obstacle == "delayed":
        site.items[late]["title"] = "[delayed]"
    else:
        site.failing.add(f"item/{late}.json")
    answer = rounds.fetch()["stories"]
    assert listed(answer) == [newer]
    assert answer.outcome == (Outcome.PARTIAL if obstacle == "failed" else Outcome.OK)

    site.null.clear()
    site.failing.clear()
    site.items[late]["title"] = "Here now"
    assert listed(rounds.fetch()["stories"]) == [late]
    assert cursor(rounds) == {"mark": newer}


def test_retries_end(site, rounds, monkeypatch):
    late, newer = site.add_stories(2)
    site.null.add(late)
    rounds.fetch()
    monkeypatch.setattr(stories, "RETRY_SECONDS", 0)
    rounds.fetch()
    assert cursor(rounds) == {"mark": newer}


def test_the_mark_moves_only_with_stored_stories(site, rounds):
    site.add("story", dead=True)
    site.null.add(site.add("story"))
    site.items[site.add("story")]["id"] = 999
    assert "another item" in rounds.fetch()["stories"].detail
    assert cursor(rounds)["mark"] == 3


def test_an_empty_list_of_new_stories_is_a_failure():
    assert FakeHackerNews().rounds().fetch()["stories"].detail == "the list of new stories is empty"


def test_both_services_give_the_same_bytes(site, rounds):
    added = [site.add("story", url="https://a.example", kids=[9]), site.add("job", text="Café")]
    through_firebase = site.rounds()
    through_firebase.fetch()
    site.add_stories(500)
    site.failing.add("jobstories")
    site.requests.clear()
    rounds.fetch()
    assert not set(added) & set(site.asked_items())
    assert all(rounds.bodies[str(item)] == through_firebase.bodies[str(item)] for item in added)


def test_a_job_story_is_asked_for_once_whichever_board_comes_first(site, rounds):
    both = site.add("job")
    rounds.fetch()
    jobs_first = site.add("job")
    site.failing.add("newstories")
    rounds.fetch()
    site.failing.clear()
    answers = rounds.fetch()
    assert site.asked_items() == [both, jobs_first]
    assert set(answers["jobs"].records) == {(str(both), None), (str(jobs_first), None)}
    assert (listed(answers["stories"]), cursor(rounds)["mark"]) == ([jobs_first], jobs_first)
