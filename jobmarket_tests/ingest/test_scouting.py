import gzip
import json
import time
from datetime import UTC, datetime, timedelta

import pytest

from benchmarks.catalog import scout_daily
from jobmarket.archive import Archive, ArchiveMemory, Segment, Shelf
from jobmarket.archive.scouting import Visit, add_visits, merge_visits, read_visits
from jobmarket.errors import UsageError
from jobmarket.ingest.retries import due_retries
from jobmarket.ingest.rounds import fetch_round
from jobmarket.ingest.scouting import scout
from jobmarket.ingest.scouting.focus import WatchFocus
from jobmarket.ingest.scouting.schedule import boards_to_scout, next_visit
from jobmarket.settings import Settings, load_settings
from jobmarket.sources import BOARD_SOURCES, company_boards
from jobmarket.sources.catalog import Entry
from jobmarket.sources.catalog.focus import Headline, Scouted, read_headlines, without_texts
from jobmarket.warehouse import health
from jobmarket_tests.answers import greenhouse, greenhouse_job
from jobmarket_tests.builds import write_settings
from jobmarket_tests.sources import fake_workday
from jobmarket_tests.sources.rounds import load_fixture
from jobmarket_tests.sources.server import Server

NOW = datetime(2026, 3, 1, tzinfo=UTC)
JOBS = [greenhouse_job(1), greenhouse_job(2, title="Data Analyst"), greenhouse_job(3, title="Nurse")]


class Trial:
    """A small catalog on loopback."""

    def __init__(self, server, folder):
        self.server, self.archive, self.rounds, self.entries = server, Archive(folder), 0, {}

    def list(self, source, *texts):
        self.entries[source] = [
            Entry(source, "boards", text, f"Company {n}", 2) for n, text in enumerate(texts)
        ]
        company_boards.CompanyBoards.catalog.cache_clear()

    def run(self, named=(), watch=None, **catalog):
        table = {"boards": list(named), "base_url": self.server.url, "requests_per_second": 1000}
        self.settings = Settings(
            sources=dict.fromkeys(self.entries, table), catalog=catalog, watch=watch or {}
        )
        self.server.requests.clear()
        self.rounds += 1
        scouting = scout.Scouting.of(self.settings)
        fetch_round(self.archive, self.settings.enabled_sources, str(self.rounds), scouting=scouting)

    def bodies(self, source):
        tables = self.archive.scan(Shelf.RECORDS, source, ["body"])
        return [json.loads(body) for table in tables for body in table["body"].to_pylist()]

    def followed(self, source):
        return {board for board, visit in read_visits(self.archive, source).items() if visit.is_followed}

    def faults(self, source):
        evidence = health.Evidence(None, [], NOW, read_visits(self.archive, source).values())
        return [fault.subject for fault in health.catalog_answers(evidence)]


@pytest.fixture
def trial(tmp_path, monkeypatch):
    with Server() as server:
        made = Trial(server, tmp_path / "archive")
        monkeypatch.setattr(company_boards, "entries", lambda source: made.entries.get(source, []))
        yield made
    company_boards.CompanyBoards.catalog.cache_clear()


def jobs_at(board):
    return f"/v1/boards/{board}/jobs"


def test_only_a_board_with_a_watched_posting_is_fetched_and_kept(trial):
    trial.list("greenhouse", "hiring", "nursing", "dead", "excluded", "named")
    trial.server.routes = {jobs_at(board): greenhouse(JOBS) for board in ("hiring", "excluded")}
    trial.server.routes |= {jobs_at("nursing"): greenhouse(JOBS[1:]), jobs_at("named"): greenhouse([])}
    trial.run(named=["named"], exclude=["greenhouse:Excluded"])

    asked = sorted((path.split("/")[3], "content" in path) for path in trial.server.requests)
    assert asked == [
        ("dead", False),
        ("hiring", False),
        ("hiring", True),
        ("named", True),
        ("nursing", False),
    ]
    assert {job["id"]: "content" in job for job in trial.bodies("greenhouse")} == {1: True, 2: True, 3: False}
    assert set(ArchiveMemory(trial.archive, "greenhouse").fetches()) == {"hiring", "named"}

    trial.server.routes[jobs_at("hiring")] = (400, {}, "")
    trial.run(named=["named"], exclude=["greenhouse:excluded"], minutes=0)
    assert sorted(path.split("/")[3] for path in trial.server.requests) == ["hiring", "named"]
    assert trial.followed("greenhouse") == {"hiring"}
    assert not trial.faults("greenhouse")
    assert not due_retries(trial.archive, trial.settings.enabled_sources)

    assert len(trial.archive.segments(Shelf.SCOUTING, "greenhouse")) == 1
    assert set(read_visits(trial.archive, "greenhouse")) == {"hiring", "nursing", "dead"}


def test_followed_boards_take_turns_when_they_do_not_all_fit(trial, monkeypatch):
    def slowly(_):
        time.sleep(0.3)
        return greenhouse(JOBS)

    trial.list("greenhouse", *"abcdefgh")
    trial.server.routes = {"*": greenhouse(JOBS)}
    trial.run()
    monkeypatch.setattr(scout, "MOST_FOLLOWING_SECONDS", 0.25)
    trial.server.routes, turns = {"*": slowly}, []
    for _ in range(2):
        trial.run(minutes=0)
        turns.append({path.split("/")[3] for path in trial.server.requests})
    assert all(turns)
    assert turns[0].isdisjoint(turns[1])


@pytest.mark.parametrize("widened", [{"watch": {"include_words": ["nurse"]}}, {"named": ["hiring"]}])
def test_a_wider_watch_or_naming_the_board_brings_descriptions_despite_a_tag(trial, widened):
    def tagged(request):
        return (304, {}, "") if "If-None-Match" in request.headers else (200, {"ETag": "a"}, greenhouse(JOBS))

    trial.list("greenhouse", "hiring")
    trial.server.routes[jobs_at("hiring")] = tagged
    trial.run()
    trial.run()
    assert read_visits(trial.archive, "greenhouse")["hiring"].watched_count == 1
    assert len(trial.bodies("greenhouse")) == 3
    trial.run(**widened)
    assert {job["id"] for job in trial.bodies("greenhouse") if "content" in job} == {1, 2, 3}


def test_a_service_that_fails_is_left_alone_and_is_one_fault(trial):
    trial.list("ashby", *(f"board{number}" for number in range(99)))
    trial.run()
    assert not trial.faults("ashby")
    trial.list("ashby", *(f"other{number}" for number in range(99)))
    trial.server.routes["*"] = "<html>Just a moment</html>"
    trial.run()
    assert len(trial.server.requests) < 30
    assert trial.faults("ashby") == ["scouted boards"]


def test_most_followed_boards_going_at_once_is_a_fault(trial):
    trial.list("greenhouse", *(f"board{number}" for number in range(12)))
    trial.server.routes["*"] = greenhouse(JOBS)
    trial.run()
    trial.server.routes.clear()
    trial.run()
    assert trial.faults("greenhouse") == ["followed boards"]


def test_a_few_failures_are_a_fault_only_if_no_board_answered(trial):
    trial.list("ashby", "a", "b", "c")
    trial.server.routes["*"] = (400, {}, "")
    trial.run()
    assert trial.faults("ashby")
    trial.list("ashby", "d", "e", "f", "sound")
    trial.server.routes["/posting-api/job-board/sound"] = {"jobs": []}
    trial.run()
    assert not trial.faults("ashby")


def test_a_long_wait_that_scouting_was_asked_for_holds_in_the_next_run(trial):
    trial.list("workable", "one")
    trial.server.routes["*"] = (429, {"Retry-After": "9000"}, "")
    trial.run()
    trial.run(named=["named"])
    assert not trial.server.requests


def test_visits_are_saved_while_scouting_goes_on(trial, monkeypatch):
    monkeypatch.setattr(scout, "SECONDS_BETWEEN_SAVES", 0)
    trial.list("ashby", *(f"board{number}" for number in range(9)))
    saved = []
    trial.server.routes["*"] = lambda _: (
        saved.append(len(read_visits(trial.archive, "ashby"))) or {"jobs": []}
    )
    trial.run()
    assert max(saved) >= 5


def test_visits_that_are_merged_while_they_are_read_are_not_missed(tmp_path, monkeypatch):
    archive, read = Archive(tmp_path), Segment.read_columns
    for board in "ab":
        add_visits(archive, "lever", [Visit(board, NOW)])

    def merge_first(segment, columns):
        monkeypatch.undo()
        merge_visits(archive, "lever")
        return read(segment, columns)

    monkeypatch.setattr(Segment, "read_columns", merge_first)
    assert set(read_visits(archive, "lever")) == {"a", "b"}


def test_a_workday_site_is_searched_and_is_a_window(trial):
    trial.list("workday", fake_workday.ADDRESS)
    site = fake_workday.FakeWorkday(trial.server, 2)
    site.rows += [fake_workday.row(number, "Nurse") for number in range(2, 200)]
    trial.run(watch={"roles": ["data_engineer"]})
    trial.run(watch={"roles": ["data_engineer"]})
    [board] = trial.followed("workday")
    assert [json.loads(post)["searchText"] for post in trial.server.posts] == ["data engineer"] * 4
    assert site.asked_details == ["R0", "R1"]
    rules = BOARD_SOURCES["workday"].rules(board)
    assert (rules.kind, rules.company) == ("window", "Company 0")
    trial.run(named=[fake_workday.ADDRESS], minutes=0)
    assert len(ArchiveMemory(trial.archive, "workday").fetches()[board]) == 2


@pytest.mark.parametrize("source", BOARD_SOURCES)
def test_every_service_can_be_scouted(trial, source):
    fixture = load_fixture(source)
    trial.list(source, fixture["settings"]["boards"][0])
    trial.server.routes = dict(fixture["routes"])
    trial.run(watch={"roles": [], "include_words": ["no such title"]})
    assert [visit.finding for visit in read_visits(trial.archive, source).values()] == ["alive"]
    assert not trial.archive.sources()
    trial.run(watch={"roles": []})
    assert trial.followed(source)
    assert trial.bodies(source)


@pytest.mark.parametrize("source", ["greenhouse", "lever", "ashby"])
def test_real_records_show_their_headline_and_shrink_without_their_texts(shared, source):

    kind = BOARD_SOURCES[source]
    path = min((shared / "corpus" / "day" / source).rglob("*.json*"))
    records = kind.read(
        gzip.decompress(path.read_bytes()) if path.suffix == ".gz" else path.read_bytes()
    ).records
    assert all(each.title and each.location for each in read_headlines(records, kind.headline_paths).values())
    slim = [without_texts(record, kind.text_paths) for record in records]
    assert sum(len(record.body) for record in slim) < sum(len(record.body) for record in records) / 3


@pytest.mark.parametrize(
    ("watch", "count"),
    [
        ({}, 3),
        ({"countries": ["DE"]}, 2),
        ({"countries": ["DE"], "relocate": True}, 3),
        ({"exclude_words": ["senior"]}, 2),
        ({"blocked_companies": ["Acme Inc."]}, 0),
        ({"roles": ["healthcare"], "min_pay": 90_000, "needs_visa": True}, 1),
    ],
)
def test_headlines_are_judged_by_the_watch(watch, count):
    shown = [
        ("Data Engineer", "Berlin"),
        ("Senior Data Engineer", "Austin, TX"),
        ("ETL Developer", ""),
        ("Nurse", ""),
    ]
    headlines = {str(number): Headline(*each) for number, each in enumerate(shown)}
    assert WatchFocus(Settings(watch=watch)).pick(headlines, "Acme").watched_count == count


def visited(*results):
    """After a visit a day, the last one now."""
    visit = Visit("acme", NOW)
    for day, result in enumerate(results, 1 - len(results)):
        visit = next_visit(visit, result, NOW + timedelta(days=day), "")
    return visit


@pytest.mark.parametrize("quiet", [Scouted(5, 0), "HTTP 404 Not Found"])
def test_a_board_is_followed_until_30_days_after_its_last_watched_posting(quiet):
    assert visited(Scouted(5, 1), *[quiet] * 30).is_followed
    assert not visited(Scouted(5, 1), *[quiet] * 31).is_followed
    assert visited(Scouted(5, 1), *[quiet] * 31, Scouted(5, 1), *[Scouted(5, None)] * 40).is_followed


def test_the_untried_go_first_and_the_dead_are_asked_less_and_less():
    visits = {
        "alive": visited(Scouted(5, 0)),
        "older": visited(Scouted(5, 0))._replace(visited_at=NOW - timedelta(days=1)),
        "dead": visited("HTTP 404"),
        "long dead": visited(*["HTTP 404"] * 3),
        "unlucky": visited("HTTP 503"),
        "followed": visited(Scouted(5, 1)),
    }
    due = [boards_to_scout(["new", *visits], visits, NOW + timedelta(days=days)) for days in (1, 5, 17)]
    assert due[0] == ["new", "unlucky", "older", "alive"]
    assert due[1:] == [[*due[0], "dead"], [*due[0], "dead", "long dead"]]


def test_daily_runs_find_the_watched_postings_within_the_time_and_the_limits(tmp_path, monkeypatch):
    real = company_boards.entries
    monkeypatch.setattr(company_boards, "entries", lambda source: real(source)[::20])
    company_boards.CompanyBoards.catalog.cache_clear()
    try:
        days = list(scout_daily(tmp_path, ["greenhouse", "lever", "ashby", "workday"], 7, minutes=10 / 20))
    finally:
        company_boards.CompanyBoards.catalog.cache_clear()
    shares = [sum(day.found.values()) / sum(day.watched.values()) for day in days]
    assert shares[0] < 0.9 <= shares[-1]
    assert max(pace for day in days for pace in day.pace.values()) < 1.001
    assert days[0].minutes <= 0.5


def test_the_catalogs_settings(home):
    assert scout.Scouting.of(load_settings(home), is_first_run=True).seconds == 120
    assert scout.Scouting.of(load_settings(home)).seconds == 600
    assert sum(len(load_settings(home).catalog_boards(source)) for source in BOARD_SOURCES) > 29_000
    write_settings(home, "[sources.lever]\n")
    assert scout.Scouting.of(load_settings(home)) is None
    for mistake, advice in [("acme", "greenhouse:acme"), ("grenhouse:acme", 'Did you mean "greenhouse"')]:
        write_settings(home, f'[catalog]\nexclude = ["{mistake}"]')
        with pytest.raises(UsageError, match=advice):
            load_settings(home)
