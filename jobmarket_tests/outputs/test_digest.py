import json

import duckdb
import pytest
from pydantic import SecretStr

from jobmarket.archive import Archive
from jobmarket.archive.journal import Seen, set_mark
from jobmarket.archive.steps import Step, add_step
from jobmarket.outputs.digest import sending
from jobmarket_tests.answers import at
from jobmarket_tests.sources.server import Server

SCHEMA = """
create table about as select timestamp '2026-03-01 06:00' as as_of, false as is_simulated;
create table boards as
select 'greenhouse' as source, 'acme' as board, as_of as first_fetch_at, 'complete' as feed_kind,
    'settings' as origin
from about;
create table postings (
    posting_key text, job_key text, first_seen_at timestamp, is_watched boolean, closed_at timestamp,
    source text default 'greenhouse', board text default 'acme', posted_at timestamp
);
create table fetches as select source, board, first_fetch_at as observed_at, false as is_imported from boards;
create table posting_events (posting_key text, happened_at timestamp, event text, detail text);
create view jobs as select
    job_key, 'Job ' || job_key as title, 'Acme' as company, 'https://jobs.example/' || job_key as url,
    'Greenhouse' as source_title, ['Austin'] as locations, 'remote' as work_mode, false as is_favourite,
    null::integer as fit, null as fit_reason,
    null::double as salary_min, null::double as salary_max, bool_or(is_watched) as is_watched,
    if(count(closed_at) = count(*), 'closed', 'open') as status, max(closed_at) as closed_at,
    min(first_seen_at) as first_seen_at, min(first_seen_at) as opened_at
from postings group by job_key;
"""


class Market:
    """A published copy that a test edits between runs, each a day after the last."""

    def __init__(self, folder, server):
        self.database, self.archive = folder / "published.duckdb", Archive(folder / "archive")
        self.server, self.day = server, 0
        self.urls = [self.address("a")]
        self.sql(SCHEMA)

    def address(self, path):
        return SecretStr(f"{self.server.url.replace('http', 'json')}/{path}")

    def sql(self, sql, *parameters):
        with duckdb.connect(self.database) as connection:
            connection.execute(sql, parameters)

    def add(self, *keys, job=None, is_watched=True):
        self.sql(
            """
            insert into postings (posting_key, job_key, first_seen_at, is_watched)
            select key, coalesce(?, key), ?, ? from unnest(?) as keys (key)
            """,
            *(job, at(self.day), is_watched, list(keys)),
        )

    def import_(self, key):
        self.add(key)
        self.sql("insert into fetches values ('greenhouse', 'acme', ?, true)", at(self.day + 0.1))
        self.sql("update postings set first_seen_at = ? where posting_key = ?", at(self.day + 0.1), key)

    def close(self, key, day=None):
        self.sql("update postings set closed_at = ? where posting_key = ?", at(day or self.day), key)

    def change_pay(self, key, detail):
        self.sql("insert into posting_events values (?, ?, 'pay_changed', ?)", key, at(self.day), detail)

    def mark(self, key, mark, was_closed=False):
        set_mark(self.archive, key, mark, Seen(at(self.day - 1), was_closed))

    def run(self, is_fetching_run=True):
        self.sql("update about set as_of = ?", at(self.day))
        self.day += 1
        self.server.posts.clear()
        self.result = sending.send_digest(
            self.database, self.archive, self.urls, is_fetching_run=is_fetching_run
        )
        return "\n".join("{title}\n{message}".format(**json.loads(post)) for post in self.server.posts)

    def journal(self):
        return [path.read_text() for path in sorted(self.archive.root.glob("digests/*"))]


@pytest.fixture
def fresh(tmp_path):
    with Server({"/a": {}}) as server:
        yield Market(tmp_path, server)


@pytest.fixture
def market(fresh):
    fresh.add("one")
    assert "Job one" in fresh.run()
    return fresh


def test_the_first_run_is_a_summary_and_says_if_it_is_simulated(fresh):
    assert fresh.run() == ""
    fresh.sql("update about set is_simulated = true")
    fresh.add(*map(str, range(200)))
    told = fresh.run()
    assert told.startswith("jobmarket (simulated data): watching 200 open jobs")
    assert (told.count("https://"), "and 195 more" in told) == (5, True)
    assert fresh.run() == ""


def test_new_jobs_come_in_one_capped_message(market):
    market.add(*map(str, range(40)))
    told = market.run()
    assert (len(market.server.posts), market.result.new_jobs) == (1, 40)
    for words in ("40 new jobs", "and 25 more", "via Greenhouse"):
        assert words in told
    assert market.run() == ""


def test_the_list_shrinks_to_what_the_service_takes(market, monkeypatch):
    monkeypatch.setattr(sending, "fits", lambda url, title, body: body.count("https://") <= 3)
    market.add(*"abcde")
    assert "and 2 more" in market.run()


def test_nothing_new_sends_and_writes_nothing(market):
    before = market.journal()
    market.add("other role", is_watched=False)
    assert (market.run(), market.run(is_fetching_run=False), market.journal()) == ("", "", before)


def test_no_address_does_nothing(tmp_path):
    result = sending.send_digest(tmp_path / "none", Archive(tmp_path / "archive"), [], is_fetching_run=True)
    assert (result.has_failed, list(tmp_path.iterdir())) == (False, [])


def test_a_job_is_told_once_whatever_becomes_of_it(market):
    market.close("one")
    assert market.run() == ""
    market.sql("update postings set closed_at = null, job_key = 'renamed'")
    assert market.run() == ""
    market.add("copy", job="renamed")
    assert market.run() == ""
    market.sql("update postings set job_key = posting_key")
    assert market.run() == ""


def test_hidden_and_closed_jobs_are_not_told(market):
    market.add("hidden", "closed")
    market.mark("hidden", "hidden")
    market.close("closed")
    assert market.run() == ""


def test_what_an_import_brings_is_never_new(market):
    market.import_("imported")
    assert (market.run(is_fetching_run=False), market.run()) == ("", "")


def test_what_a_failed_run_fetched_is_told_even_after_a_rebuild(market):
    market.add("fetched")
    assert market.run(is_fetching_run=False) == ""
    assert "Job fetched" in market.run()
    assert market.run() == ""


def test_a_home_that_began_with_an_import_still_gets_its_summary(fresh):
    fresh.import_("imported")
    assert fresh.run(is_fetching_run=False) == ""
    assert "watching 1 open job" in fresh.run()
    assert fresh.run() == ""


def test_a_failed_delivery_outlives_a_rebuild_and_goes_only_to_its_address(market, caplog):
    market.urls += [market.address("secret"), market.address("a")]
    market.server.routes["/secret"] = {}
    market.run()
    del market.server.routes["/secret"]
    market.add("two")
    market.mark("one", "saved")
    market.close("one")
    market.run()
    assert (market.result.sent, market.result.has_failed) == (1, True)
    before = market.journal()
    market.run()
    assert market.journal() == before
    market.import_("imported")
    assert market.run(is_fetching_run=False) == ""
    market.server.routes["/secret"] = {}
    told = market.run()
    assert (len(market.server.posts), market.server.requests[-1]) == (1, "/secret")
    assert ("Job two" in told, "Closed" in told, "imported" in told) == (True, True, False)
    assert market.run() == ""
    assert "secret" not in caplog.text + "".join(market.journal())


@pytest.mark.parametrize("cause", ["update postings set is_watched = true", "new board"])
def test_a_wider_watch_or_a_new_board_is_a_short_note(fresh, cause):
    fresh.add("one")
    fresh.add(*map(str, range(50)), is_watched=False)
    fresh.run()
    if cause == "new board":
        fresh.add(*(f"b{number}" for number in range(50)))
        fresh.sql("update boards set first_fetch_at = ?", at(fresh.day))
    else:
        fresh.sql(cause)
    told = fresh.run()
    assert told.startswith("jobmarket: 50 jobs added to your watch")
    assert (told.count("https://"), fresh.run()) == (5, "")


def test_a_marked_job_of_any_role_is_followed_from_its_mark(market):
    market.add("other", is_watched=False)
    market.change_pay("other", "1 became 2")
    market.run()
    market.mark("other", "saved")
    assert market.run() == ""
    market.change_pay("other", "2 became 3")
    market.change_pay("one", "8 became 9")
    market.day += 1
    market.mark("other", "applied")
    told = market.run()
    assert ("Pay changed: 2 became 3" in told, market.result.changes) == (True, 1)
    market.close("other")
    assert "Job other at Acme (applied)\nClosed" in market.run()
    assert market.run() == ""


@pytest.mark.parametrize("was_closed", [True, False])
def test_a_closure_dated_before_the_mark_is_news_only_if_the_job_looked_open(market, was_closed):
    market.day = 5
    market.mark("one", "saved", was_closed)
    market.close("one", day=2)
    assert bool(market.run()) is not was_closed


def test_a_silent_application_is_told_once_and_an_ended_one_never(market):
    market.add("two")
    market.run()
    for key, stage in (("one", "applied"), ("two", "rejected")):
        add_step(market.archive, Step(key, stage, at(2).date(), "", at(2).date()), Seen(at(1)))
    market.close("two")
    market.day = 15
    assert market.run() == ""
    assert market.run().count("No word for 14 days since you applied") == 1
    assert market.run() == ""


def test_new_jobs_go_by_fit_and_say_why(market):
    fits = "if(job_key = 'z', 90, 20) as fit, 'lacks Kafka' as fit_reason"
    view = SCHEMA[SCHEMA.index("view jobs") :].replace("null::integer as fit, null as fit_reason", fits)
    market.sql(f"create or replace {view}")
    market.add("a", "z")
    told = market.run()
    assert told.index("Job z at Acme\nFit 90: lacks Kafka") < told.index("Job a")
