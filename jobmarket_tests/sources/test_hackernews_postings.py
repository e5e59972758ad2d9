import json

import pytest

from jobmarket.observations import Answer, Outcome
from jobmarket.sources.hackernews import HackerNews
from jobmarket_tests.sources.fake_hackernews import FakeHackerNews
from jobmarket_tests.sources.rounds import Rounds, ids, load_fixture


@pytest.fixture
def site():
    """Thread 1, with the comments 2 and 3."""
    site = FakeHackerNews()
    thread = site.add_thread()
    site.add("comment", parent=thread)
    site.add("comment", parent=thread)
    return site


@pytest.fixture
def rounds(site):
    rounds = site.rounds()
    rounds.fetch()
    site.requests.clear()
    return rounds


def threads(answers):
    return sorted(int(board) for board in answers if board.isdigit())


def test_the_newest_threads_are_read_once_and_the_current_one_always(site):
    added = [site.add_thread() for _ in range(3)]
    site.add_thread("Ask HN: Who wants to be hired? (July 2026)")
    site.add_thread("Ask HN: Freelancer? Seeking freelancer? (July 2026)")
    rounds = site.rounds(threads=3)
    site.failing.add(f"items/{added[0]}")
    assert threads(rounds.fetch()) == added
    site.failing.clear()
    assert threads(rounds.fetch()) == [added[0], added[2]]
    assert threads(rounds.fetch()) == [added[2]]


def test_the_previous_thread_gets_one_last_whole_read(site, rounds):
    new = site.add_thread()
    site.failing.add("items/1")
    assert threads(rounds.fetch()) == [1, new]
    site.failing.clear()
    assert threads(rounds.fetch()) == [1, new]
    assert threads(rounds.fetch()) == [new]


def test_an_imported_previous_thread_gets_a_last_read_too(site):
    new = site.add_thread()
    rounds = site.rounds()
    rounds.store("1", Answer(Outcome.OK))
    assert [threads(rounds.fetch()) for _ in range(2)] == [[1, new], [new]]


def test_only_live_top_level_comments_are_postings(site, rounds):
    site.add("comment", parent=2)
    for text in ("[dead]", "[flagged]", "[delayed]", None):
        site.add("comment", parent=1, text=text)
    assert ids(rounds.fetch()["1"]) == ["2", "3"]


def test_an_edit_is_noticed(site, rounds):
    site.items[2]["text"] = "Now remote"
    rounds.fetch()
    assert json.loads(rounds.bodies["2"]) == site.items[2]


@pytest.mark.parametrize("flag", ["deleted", "dead"])
def test_a_comment_ends_on_firebases_word_and_an_outage_does_not_bring_it_back(site, rounds, flag):
    site.items[2][flag] = True
    assert ids(rounds.fetch()["1"]) == ["3"]
    site.failing.add("/v0/")
    answer = rounds.fetch()["1"]
    assert (answer.outcome, ids(answer), site.asked_items()) == (Outcome.OK, ["3"], [2])
    site.items[2][flag] = False
    assert ids(rounds.fetch()["1"]) == ["2", "3"]


@pytest.mark.parametrize("firebase", ["live", "null", "failing"])
def test_a_comment_that_only_algolia_lost_stays_listed(site, rounds, firebase):
    site.unindexed.add(2)
    site.null = {2} if firebase == "null" else set()
    site.failing = {"item/2.json"} if firebase == "failing" else set()
    answer = rounds.fetch()["1"]
    assert ("2", None) in answer.records
    assert answer.outcome == (Outcome.PARTIAL if firebase == "failing" else Outcome.OK)


def test_another_thread_than_the_one_asked_for_is_a_failure(server):
    server.routes.update(load_fixture("hackernews")["routes"])
    server.routes["/api/v1/items/49000100"]["id"] = 5
    assert "another thread" in Rounds("hackernews", server.url).fetch()["49000100"].detail


def test_a_search_of_unreadable_hits_is_a_failure(server):
    server.routes["/api/v1/search_by_date"] = {"hits": [{"title": "No id"}]}
    assert "could be read" in Rounds("hackernews", server.url).fetch()["threads"].detail


def test_a_failed_search_is_recorded_on_the_newest_known_thread(site, rounds):
    site.failing.add("search_by_date")
    outcomes = {board: answer.outcome for board, answer in rounds.fetch().items()}
    assert outcomes == {"stories": Outcome.OK, "jobs": Outcome.OK, "1": Outcome.FAILED}


def test_a_failed_first_search_is_recorded_and_so_is_its_recovery(site):
    rounds = site.rounds()
    site.failing.add("search_by_date")
    assert rounds.fetch()["threads"].outcome == Outcome.FAILED
    site.failing.clear()
    assert rounds.fetch()["threads"].outcome == Outcome.OK
    assert "threads" not in rounds.fetch()


def test_an_unanswered_job_story_makes_the_fetch_partial(site, rounds):
    site.failing.add(f"item/{site.add('job')}.json")
    assert rounds.fetch()["jobs"].outcome == Outcome.PARTIAL


def test_a_recorded_array_of_items_is_read():
    items = [{"id": 1, "type": "job", "title": "Hiring", "kids": [3]}, {"id": 2, "deleted": True}]
    assert HackerNews.read(json.dumps(items).encode()).records == [
        ("1", b'{"id":1,"type":"job","title":"Hiring"}')
    ]
    assert HackerNews.read(json.dumps([*items, {}]).encode()).unreadable_count == 1


@pytest.mark.parametrize(
    "change",
    [
        lambda site: site.add_thread(),
        lambda site: site.add("job"),
        lambda site: site.add("comment", parent=1),
    ],
    ids=["thread", "job story", "comment"],
)
def test_a_new_posting_is_news_until_it_is_stored(site, rounds, change):
    change(site)
    assert rounds.has_news()
    rounds.fetch()
    assert not rounds.has_news()


def test_nothing_else_is_news(site, rounds):
    site.add("story")
    site.add("comment", parent=2)
    site.add("comment", parent=1, text="[delayed]")
    site.add_thread("Ask HN: Who wants to be hired? (July 2026)")
    site.add("job", dead=True)
    assert not rounds.has_news()
    rounds.fetch()
    site.requests.clear()
    assert not rounds.has_news()
    assert len(site.requests) == 3


def test_a_comment_that_only_the_search_shows_is_no_news(server):
    server.routes.update(load_fixture("hackernews")["routes"])
    rounds = Rounds("hackernews", server.url)
    rounds.fetch()
    hit = {"objectID": "49000300", "parent_id": 49000100, "comment_text": "Hiring"}
    server.routes["/api/v1/search_by_date?tags=comment,story_49000100"] = {"hits": [hit]}
    assert not rounds.has_news()
