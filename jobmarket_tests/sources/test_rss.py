import base64
import json
import random
from datetime import UTC, datetime

import duckdb
import httpx
import pytest
from pydantic import ValidationError

from jobmarket.archive import Archive
from jobmarket.ingest.recordings import archive_answers
from jobmarket.observations import Outcome
from jobmarket.settings import load_settings
from jobmarket.sources import read_recorded
from jobmarket.sources.rss.addresses import board_name, secrets_pattern
from jobmarket.sources.rss.source import Rss, RssSettings
from jobmarket.warehouse.loading import SourceLoader
from jobmarket.warehouse.preparing import prepare_home
from jobmarket_tests.builds import write_settings
from jobmarket_tests.sources.rounds import Rounds, ids

BOMB = '<!DOCTYPE rss [<!ENTITY e0 "ha">{}]>'.format(
    "".join(f'<!ENTITY e{n + 1} "{f"&e{n};" * 10}">' for n in range(9))
)


def feed(*items, site="jobs.example"):
    entries = "".join(f"<item>{item}</item>" for item in items)
    return f'<rss version="2.0"><channel><link>https://{site}/</link>{entries}</channel></rss>'


def fields(body):
    (record,) = Rss.read(body).records
    return json.loads(record.body)


UNUSABLE = {
    "entity bomb": ((BOMB + feed("<guid>&e9;</guid>")).encode(), "declares entities"),
    "entity bomb in UTF-16": ((BOMB + feed("<guid>&e9;</guid>")).encode("utf-16"), "declares entities"),
    "outside entity": (('<!DOCTYPE rss [<!ENTITY e SYSTEM "a.txt">]>' + feed("&e;")).encode(), "declares"),
    "deep": (feed("<a>" * 200 + "</a>" * 200).encode(), "too deeply"),
    "wide entry": (feed("<category>a</category>" * 1001).encode(), "too many elements"),
    "many entries": (feed(*[""] * 100_001).encode(), "too many elements"),
    "long author": (feed(f"<author>{'a' * 100_000}</author>").encode(), "too long"),
    "large": (b" " * 17 * 2**20, "larger than"),
    "open sections": (b"<rss>" + b"<![CDATA[" * 100_000, "not a whole feed"),
    "cut after an entry": (feed("<guid>1</guid>").removesuffix("</channel></rss>").encode(), "cut short"),
    "page": (b"<html><item><guid>1</guid></item></html>", "not an RSS or Atom feed"),
    "no channel": (b"<rss/>", "not a feed"),
}


@pytest.mark.parametrize("kind", UNUSABLE)
def test_cut_or_hostile_xml_is_a_failed_fetch(kind):
    body, cause = UNUSABLE[kind]
    answer = read_recorded(Rss, body)
    assert answer.outcome == Outcome.FAILED
    assert cause in answer.detail


def test_an_answer_is_never_taken_for_the_name_of_a_file(tmp_path):
    (tmp_path / "feed.xml").write_text(feed("<guid>1</guid>"))
    assert read_recorded(Rss, bytes(tmp_path / "feed.xml")).outcome == Outcome.FAILED


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "iso-8859-1"])
def test_a_sloppy_feed_is_read(encoding):
    item = (
        "<guid>1</guid><title>R&D\x0b Ingénieur &ndash; BI</title><description><![CDATA[a&b]]></description>"
    )
    prolog = f'\n<?xml version="1.0" encoding="{encoding}"?><!DOCTYPE rss SYSTEM "rss.dtd">'
    found = fields((prolog + feed(item)).encode(encoding))
    assert (found["title"], found["summary"]) == ("R&D Ingénieur \N{EN DASH} BI", "a&b")


def test_plain_text_in_atom_is_not_taken_for_markup():
    entry = '<entry><id>urn:a:1</id><content type="text">List&lt;T&gt;\nSQL</content></entry>'
    found = fields(f'<feed xmlns="http://www.w3.org/2005/Atom">{entry}</feed>'.encode())
    assert found["content"] == "List&lt;T&gt;<br>SQL"
    assert "link" not in found


def test_an_id_is_the_guid_within_its_site_or_else_the_link():
    items = ["<guid>7</guid>", "<link>https://a.example/8</link>", "<title>Neither</title>"]
    answer = Rss.read(feed(*items, site="www.a.example").encode())
    assert (answer.outcome, ids(answer)) == (Outcome.OK, ["a.example/7", "https://a.example/8"])
    assert ids(Rss.read(feed(items[0], site="b.example").encode())) == ["b.example/7"]
    assert Rss.read(feed().encode()).outcome == Outcome.OK


def test_an_addresss_secrets_are_sent_but_never_kept(server):
    path = "/a1b2c3d4e5f6a7b8c9/jobs.rss"
    item = (
        "<guid>https://jobs.example/1?token=hush-hush</guid><title>Data engineering</title>"
        "<link>https://ann:sesame@jobs.example/j?token=hush-hush&amp;id=1</link>"
        f"<description>Your key is hush-hush. Leave at {path}</description>"
    )
    logins = []
    server.routes[f"{path}?token=hush-hush&keywords=engineering"] = lambda request: (
        logins.append(request.headers["Authorization"]) or feed(item)
    )
    feeds = [
        f"https://ann:sesame@jobs.example{path}?token=hush-hush&keywords={q}" for q in ("engineering", "x")
    ]
    rounds = Rounds("rss", server.url, feeds=feeds)
    answers = rounds.fetch()
    assert sorted(answer.outcome for answer in answers.values()) == [Outcome.FAILED, Outcome.OK]
    assert logins == ["Basic " + base64.b64encode(b"ann:sesame").decode()]
    for secret in ("hush", "sesame", "a1b2c3d4", "keywords"):
        assert secret not in repr((answers, rounds.settings))
    found = json.loads(rounds.bodies["https://jobs.example/1"])
    assert (found["link"], found["title"]) == ("https://jobs.example/j?id=1", "Data engineering")


@pytest.mark.parametrize(
    ("feeds", "cause"),
    [
        (["file:///feed.xml"], "feed 1 is not a web address"),
        (["https://a.example/", "a.example/jobs"], "feed 2 is not a web address"),
        (["https://a.example:port/"], "feed 1 is not a web address"),
        (["https://a.example/jobs", "http://www.a.example/jobs/"], "second spelling"),
    ],
)
def test_a_feed_that_cannot_be_asked_is_refused(feeds, cause):
    with pytest.raises(ValidationError, match=cause):
        RssSettings(feeds=feeds)


def test_a_board_is_credited_to_its_site():
    boards = [*Rss.watched_boards(RssSettings(feeds=["https://www.a.example"])), "weworkremotely.com", "old"]
    assert [Rss.rules(board).credit for board in boards] == ["a.example", "We Work Remotely", None]


def test_unescaped_markup_costs_at_most_its_entry():
    items = ["<guid>1</guid><description>a<br>b<p>1 < 2</description>", "<guid>2</guid><x>", "<guid>3</guid>"]
    answer = Rss.read(feed(*items).encode())
    assert (ids(answer), answer.unreadable_count) == (["jobs.example/1", "jobs.example/3"], 1)
    assert json.loads(answer.records[0].body)["summary"] == "a<br>b<p>1 < 2"


@pytest.mark.parametrize("form", ["/rss/{}/jobs.rss", "/{}.rss", "/jobs?u={}"])
def test_no_token_is_in_a_boards_name_or_its_records(form):
    dice = random.Random(1)
    for _ in range(300):
        token = base64.urlsafe_b64encode(dice.randbytes(dice.choice([12, 18, 24]))).decode()
        url = httpx.URL("https://jobs.example" + form.format(token))
        assert board_name(url)[:-8] == "jobs.example~"
        assert secrets_pattern(url).sub("", f"jobs/1/{token}") == "jobs/1/"


def test_a_feed_that_was_archived_under_its_path_keeps_its_history_under_the_new_name(home):
    write_settings(home, '[sources.rss]\nfeeds = ["https://jobs.example/rss/Xk3_9fLq-2mQ8/jobs.rss"]\n')
    settings, archive = load_settings(home), Archive(home.archive)
    [board] = Rss.watched_boards(settings.enabled_sources["rss"])
    answer = Rss.read(feed("<guid>1</guid>").encode())
    names = enumerate(["jobs.example_rss_xk3_9flq-2mq8_jobs.rss", board], 1)
    archive_answers(
        archive, [("rss", name, datetime(2026, 3, day, tzinfo=UTC), answer) for day, name in names]
    )
    prepare_home(home)
    with duckdb.connect(home.warehouse) as connection, SourceLoader(connection, "rss") as loader:
        loader.load(archive, settings)
        rows = loader.raw.sql("select board, arrival_count from fetches order by observed_at").fetchall()
    assert rows == [(board, 1), (board, 0)]
