"""What is particular to Personio, Teamtailor, Rippling and Arbeitnow."""

import csv
import gzip
import html
import json

import httpx
import pytest
from pydantic import ValidationError

from jobmarket.observations import Outcome
from jobmarket.sources import SOURCES, read_recorded
from jobmarket_tests.sources.rounds import Rounds, ids, load_fixture

RIPPLING = "/platform/api/ats/v1/board/fennwick/jobs"


def feed(text=""):
    section = f"<jobDescriptions><jobDescription><value>{text}</value></jobDescription></jobDescriptions>"
    return f"<workzag-jobs><position><id>1</id><name>Buyer</name>{section}</position></workzag-jobs>"


@pytest.mark.parametrize("name", ["personio", "teamtailor", "rippling"])
def test_every_entry_of_the_catalog_is_a_board_as_it_is_spelled(shared, name):
    with gzip.open(shared / "catalog.csv.gz", "rt", encoding="utf-8") as rows:
        entries = [row["board"] for row in csv.DictReader(rows) if row["service"] == name]
    assert entries
    assert SOURCES[name].settings_type(boards=entries).boards == entries


@pytest.mark.parametrize(
    ("name", "entry"),
    [("personio", "acme.jobs.personio.de"), ("teamtailor", "two words"), ("teamtailor", "www")],
)
def test_what_is_no_board_is_refused(name, entry):
    with pytest.raises(ValidationError, match="is not a"):
        SOURCES[name].settings_type(boards=[entry])


def test_a_teamtailor_board_is_named_by_its_host():
    kind = SOURCES["teamtailor"]
    settings = kind.settings_type(boards=["Acme", "https://ACME.teamtailor.com/jobs", "jobs.acme.example"])
    assert kind.watched_boards(settings) == [kind.board_named("acme"), "jobs.acme.example"]


def test_personio_tries_its_other_domain_and_never_its_home_page():
    asked = []

    def answer(request):
        asked.append(request.url.host)
        if request.url.host.endswith(".de"):
            return httpx.Response(307, headers={"Location": "https://personio.com/"})
        return httpx.Response(200, stream=httpx.ByteStream(feed("Words").encode()))

    rounds = Rounds("personio", None, httpx.MockTransport(answer), boards=["acme"])
    assert rounds.fetch()["acme"].outcome == Outcome.OK
    assert asked == ["acme.jobs.personio.de", "acme.jobs.personio.com"]
    assert json.loads(rounds.bodies["1"])["url"] == "https://acme.jobs.personio.com/job/1"


@pytest.mark.parametrize(("own", "is_read"), [(feed("Worte"), True), ((500, {}, ""), False)])
def test_personio_takes_an_untranslated_text_in_its_own_language(server, own, is_read):
    server.routes = {"/xml?language=en": feed(), "/xml": own}
    rounds = Rounds("personio", server.url, boards=["acme"])
    answer = rounds.fetch()["acme"]
    assert (answer.outcome, b"Worte" in rounds.bodies["1"]) == (Outcome.OK, is_read)
    assert bool(answer.detail) != is_read


@pytest.mark.parametrize(
    ("body", "outcome"),
    [
        ("<workzag-jobs/>", Outcome.OK),
        (feed("a\x0bb"), Outcome.OK),
        ("<html/>", Outcome.FAILED),
        ("<workzag-jobs><error/></workzag-jobs>", Outcome.FAILED),
        ('<!DOCTYPE a [<!ENTITY b "c">]>' + feed("&b;"), Outcome.FAILED),
    ],
)
def test_only_a_list_of_positions_is_personios_answer(body, outcome):
    assert read_recorded(SOURCES["personio"], body.encode()).outcome == outcome


def test_rippling_asks_for_a_description_once_and_again_after_a_change(server):
    server.routes = load_fixture("rippling")["routes"]
    rounds = Rounds("rippling", server.url, boards=["fennwick"], details_per_run=1)

    def details_asked():
        server.requests.clear()
        answer = rounds.fetch()["fennwick"]
        assert (answer.outcome, ids(answer)) == (Outcome.OK, ["a1", "b2"])
        return [path.rpartition("/")[2] for path in server.requests[1:]]

    assert [details_asked(), details_asked()] == [["a1"], ["b2"]]
    server.routes[RIPPLING].reverse()
    assert details_asked() == []
    del server.routes[RIPPLING][0]
    assert details_asked() == ["a1"]
    assert b"Signature" not in rounds.bodies["a1"]


def test_a_rippling_id_that_is_a_path_costs_one_record():
    answer = SOURCES["rippling"].read(b'[{"uuid": "../x"}, 3, {"uuid": "a"}]')
    assert (ids(answer), answer.unreadable_count) == (["a"], 2)


def test_arbeitnow_stops_at_its_window_and_takes_a_pushed_posting_once(server):
    server.routes["/api/job-board-api"] = lambda sent: {
        "data": [{"slug": "pushed"}, {"slug": sent.query["page"]}],
        "links": {"next": f"?page={int(sent.query['page']) + 1}"},
    }
    answer = Rounds("arbeitnow", server.url, pages=2).fetch()["all"]
    assert (answer.outcome, ids(answer)) == (Outcome.OK, ["1", "2", "pushed"])


@pytest.mark.parametrize("escape", [str, html.escape])
def test_arbeitnows_own_link_is_cut(escape):
    text = "<p>Find <a href=x>us</a></p>"
    footer = '<p>Find more <a href="https://www.arbeitnow.com/x">Jobs</a> on Arbeitnow</a>'
    sent = json.dumps({"data": [{"slug": "a", "description": escape(text + footer)}]})
    [record] = SOURCES["arbeitnow"].read(sent.encode()).records
    assert json.loads(record.body)["description"] == escape(text)
