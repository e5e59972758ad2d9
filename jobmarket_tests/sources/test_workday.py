import gzip
import json

import httpx
import pytest
from pydantic import ValidationError

from jobmarket.ingest.following.candidates import candidates
from jobmarket.observations import Outcome
from jobmarket.sources import details
from jobmarket.sources.workday import Workday
from jobmarket.sources.workday.facets import facet_to_split_by
from jobmarket.sources.workday.listing import read_page
from jobmarket.sources.workday.source import WorkdaySettings
from jobmarket_tests.sources.fake_workday import ADDRESS, BOARD, FakeWorkday, row
from jobmarket_tests.sources.rounds import Rounds, ids


def watch(server, count, **settings):
    return FakeWorkday(server, count), Rounds("workday", server.url, boards=[ADDRESS], **settings)


def test_every_spelling_is_one_board():
    spellings = [
        ADDRESS,
        "ACME.wd5.myworkdayjobs.com/External/",
        "acme.wd5.myworkdayjobs.com/de/external",
        BOARD,
    ]
    settings = WorkdaySettings(boards=spellings)
    assert settings.boards == ["https://acme.wd5.myworkdayjobs.com/External"]
    assert Workday.watched_boards(settings) == [BOARD]


@pytest.mark.parametrize(
    "entry",
    [
        "",
        "acme",
        "acme.wd5.myworkdayjobs.com/en-US",
        "acme.wd5.myworkdayjobs.com/..",
        "acme.wd5.example/Jobs",
    ],
)
def test_what_names_no_site_is_refused(entry):
    with pytest.raises(ValidationError, match="not a Workday board"):
        WorkdaySettings(boards=[entry])


@pytest.mark.parametrize(
    ("address", "api"),
    [
        (ADDRESS, "acme.wd5.myworkdayjobs.com/wday/cxs/acme/External"),
        ("osv-acme.wd5.myworkdayjobs.com/HR", "osv-acme.wd5.myworkdayjobs.com/wday/cxs/osv_acme/HR"),
        ("osv_acme.wd5.myworkdayjobs.com/HR", "osv-acme.wd5.myworkdayjobs.com/wday/cxs/osv_acme/HR"),
        ("wd3.myworkdaysite.com/en-US/recruiting/a_b/HR/job/x", "wd3.myworkdaysite.com/wday/cxs/a_b/HR"),
        ("wd3.myworkdaysite.com/recruiting/acme/HR", "wd3.myworkdaysite.com/wday/cxs/acme/HR"),
    ],
)
def test_each_tenant_is_asked_at_its_own_address(address, api):
    asked = []
    transport = httpx.MockTransport(lambda request: asked.append(str(request.url)) or httpx.Response(404))
    Rounds("workday", "", transport, base_url=None, boards=[candidates(address)[0].entry]).fetch()
    assert asked == [f"https://{api}/jobs"]


@pytest.mark.parametrize(("count", "pages"), [(0, 1), (20, 1), (21, 2), (60, 3)])
def test_the_whole_list_is_read(server, count, pages):
    answer = watch(server, count, details_per_run=0)[1].fetch()[BOARD]
    assert (answer.outcome, len(answer.records), len(server.posts)) == (Outcome.OK, count, pages)


@pytest.mark.parametrize("change", ["one goes", "one comes"])
def test_a_list_that_shifts_is_partial(server, change):
    site, rounds = watch(server, 40, details_per_run=0)
    shifted = site.rows[1:] if change == "one goes" else [row(99), *site.rows]
    site.before_page[20] = lambda: setattr(site, "rows", shifted)
    assert rounds.fetch()[BOARD].outcome == Outcome.PARTIAL


def test_a_list_that_wraps_early_ends_the_loop(server):
    site, rounds = watch(server, 200, details_per_run=0)
    site.before_page[20] = lambda: {"total": 0, "jobPostings": site.rows[:20]}
    assert (rounds.fetch()[BOARD].outcome, len(server.posts)) == (Outcome.PARTIAL, 2)


@pytest.mark.parametrize(
    "path", [None, 7, "", "/job/../../x_R9", "//other.example/x_R9", "/x_R9?a", "/x\n_R9"]
)
def test_an_unusable_path_costs_one_posting(server, path):
    site, rounds = watch(server, 1)
    site.rows.append({"title": "Buyer", "externalPath": path})
    answer = rounds.fetch()[BOARD]
    assert (answer.outcome, answer.unreadable_count, site.asked_details) == (Outcome.OK, 1, ["R0"])


@pytest.mark.parametrize(
    ("path", "bullets", "expected"),
    [
        ("/job/Leeds/Data_Engineer_R7-1", ["R7"], "R7-1"),
        ("/job/Leeds/Buyer_JR_2026_7", ["Leeds", "JR_2026_7"], "JR_2026_7"),
        ("/job/Leeds/Buyer_R7", None, "R7"),
        ("/job/Leeds/Buyer", [], "/job/Leeds/Buyer"),
    ],
)
def test_the_id_is_the_requisition(path, bullets, expected):
    page = {"total": 1, "jobPostings": [{"externalPath": path, "bulletFields": bullets}]}
    assert ids(Workday.read(json.dumps(page).encode())) == [expected]


def test_details_are_read_once_and_a_few_at_a_time(server):
    site, rounds = watch(server, 5, details_per_run=3)
    assert rounds.fetch()[BOARD].detail == "descriptions left for the next run: 2"
    rounds.fetch()
    answer = rounds.fetch()[BOARD]
    assert site.asked_details == ["R0", "R1", "R2", "R3", "R4"]
    assert (answer.outcome, answer.cursor) == (Outcome.OK, None)
    assert [body for _, body in answer.records] == [None] * 5


def test_an_age_in_words_makes_no_record(server):
    site, rounds = watch(server, 2, details_per_run=0)
    first = rounds.fetch()[BOARD].records
    site.age = "Posted 3 Days Ago"
    assert rounds.fetch()[BOARD].records == first


@pytest.mark.parametrize("fault", [(403, {}, ""), "<html>", {"jobPostingInfo": {"id": "a"}}])
def test_a_failed_detail_is_asked_for_again(server, fault):
    site, rounds = watch(server, 2)
    site.broken_details["R0"] = fault
    assert rounds.fetch()[BOARD].outcome == Outcome.OK
    site.broken_details.clear()
    rounds.fetch()
    assert site.asked_details == ["R0", "R1", "R0"]
    assert b"About R0" in rounds.bodies["R0"]


def test_failing_details_end_the_asking_and_go_last(server):
    site, rounds = watch(server, 7)
    site.broken_details = {f"R{number}": (403, {}, "") for number in range(5)}
    rounds.fetch()
    assert len(site.asked_details) == 5
    rounds.fetch()
    assert site.asked_details[5:8] == ["R5", "R6", "R0"]


def test_a_title_that_changes_and_changes_back_is_noticed(server):
    site, rounds = watch(server, 1)
    rounds.fetch()
    site.broken_details["R0"] = (404, {}, "")
    for title in ("Staff Data Engineer", "Data Engineer"):
        site.rows = [row(0, title)]
        rounds.fetch()
        assert json.loads(rounds.bodies["R0"])["title"] == title


def test_a_partial_list_forgets_few_details_and_a_whole_one_all_that_went(server, monkeypatch):
    monkeypatch.setattr(details, "MOST_UNLISTED", 3)
    site, rounds = watch(server, 25)
    rounds.fetch()
    site.before_page[20] = lambda: (403, {}, "")
    assert len(json.loads(rounds.fetch()[BOARD].cursor)["stored"]) == 23
    site.rows = site.rows[:2]
    assert list(json.loads(rounds.fetch()[BOARD].cursor)["stored"]) == ["R0", "R1"]


def test_a_page_of_stubs_ends_no_list(server):
    site, rounds = watch(server, 45, details_per_run=0)
    site.rows[20:40] = [{"bulletFields": ["R"]}] * 20
    answer = rounds.fetch()[BOARD]
    assert (answer.outcome, len(answer.records), answer.unreadable_count) == (Outcome.OK, 25, 20)


def test_a_site_over_the_cap_is_split_by_facets_that_every_posting_has(server):
    site, rounds = watch(server, 2100, details_per_run=0)
    for number, each in enumerate(site.rows):
        each |= {"family": str(number < 50), "type": str(number > 2039)}
        each |= {"shift": str(number % 2)} if number % 30 else {}
    answer = rounds.fetch()[BOARD]
    assert (answer.outcome, len(answer.records)) == (Outcome.OK, 2100)


def test_a_retitled_posting_keeps_its_id_and_a_second_posting_gets_its_own(server):
    site, rounds = watch(server, 0)
    site.rows = [row(1), row(2) | {"externalPath": "/job/a_R2-1"}, row(3)]
    rounds.fetch()
    site.rows[0] |= {"title": "Staff", "externalPath": "/job/Staff_R1-1"}
    site.rows[1] |= {"externalPath": "/job/b_R2-2"}
    site.rows.append(row(3) | {"externalPath": "/job/c_R3-1"})
    assert [ids(rounds.fetch()[BOARD]) for _ in range(2)] == [["R1", "R2-1", "R3", "R3-1"]] * 2
    assert json.loads(rounds.bodies["R1"])["title"] == "Staff"


def test_a_long_wait_that_a_detail_asks_for_holds_for_the_next_run(server):
    site, rounds = watch(server, 2)
    site.broken_details["R0"] = (429, {"Retry-After": "7200"}, "")
    assert [rounds.fetch()[BOARD].outcome for _ in range(2)] == [Outcome.OK, Outcome.FAILED]
    assert len(server.requests) == 2


def test_a_recorded_site_over_the_cap_is_split_by_its_job_families(shared):
    body = gzip.decompress((shared / "corpus/samples/workday/capped-with-facets.json.gz").read_bytes())
    facet = facet_to_split_by(read_page(body), ())
    assert (facet.facet_parameter, facet.total) == ("jobFamilyGroup", 2613)
