"""TopCV's logic, with pages read straight from the server. The browser has tests of its own."""

import json
import tomllib
from contextlib import asynccontextmanager
from datetime import UTC, datetime

import pytest
from pydantic import ValidationError

from jobmarket.extraction.pay import read_pay
from jobmarket.observations import Outcome
from jobmarket.sources import FetchError
from jobmarket.sources.topcv import TopCvSettings, source
from jobmarket.sources.topcv.markup import posted_at, read_detail, read_listing
from jobmarket.sources.topcv.tab import BlockedError
from jobmarket_tests.sources.fake_topcv import card, detail, listing
from jobmarket_tests.sources.rounds import Rounds, ids


class FakeTab:
    """Pages by path. What is not there is a job's page."""

    def __init__(self):
        self.pages, self.asked = {}, []

    async def read(self, url):
        self.asked.append(url.raw_path.decode().removeprefix("/tim-viec-lam-").removeprefix("/viec-lam/job/"))
        page = self.pages.get(self.asked[-1], detail())
        if isinstance(page, Exception):
            raise page
        return page


@pytest.fixture
def tab(monkeypatch):
    fake = FakeTab()

    @asynccontextmanager
    async def open_tab(*_):
        yield fake

    monkeypatch.setattr(source, "open_tab", open_tab)
    return fake


def watch(*searches, **settings):
    return Rounds("topcv", None, searches=list(searches or ["a"]), **settings)


def test_pages_up_to_the_limit_and_reads_each_job_once(tab):
    tab.pages = {f"a?page={n}": listing(card(n), card(n + 1), has_next=True) for n in (1, 2, 3)}
    answer = watch(max_pages=2).fetch()["a"]
    assert (answer.outcome, ids(answer)) == (Outcome.OK, ["1", "2", "3"])
    assert tab.asked == ["a?page=1", "a?page=2", "1.html", "2.html", "3.html"]


def test_a_new_age_makes_no_record_and_new_pay_makes_one_without_a_request(tab):
    rounds, tab.pages["a?page=1"] = watch(), listing(card(1), card(2))
    rounds.fetch()
    tab.pages["a?page=1"], tab.asked = listing(card(1, age="1 tuần trước"), card(2, pay="Từ 20 triệu")), []
    same, changed = rounds.fetch()["a"].records
    assert same.body is None
    assert not {"posted_at", "description"} & json.loads(changed.body).keys()
    assert tab.asked == ["a?page=1"]


def test_searches_share_their_details(tab):
    rounds, tab.pages = watch("a", "b"), {"a?page=1": listing(card(1), card(2)), "b?page=1": listing(card(1))}
    rounds.fetch()
    tab.pages["b?page=1"] = listing(card(1), card(2))
    assert ids(rounds.fetch()["b"]) == ["1", "2"]
    assert [path for path in tab.asked if path.endswith(".html")] == ["1.html", "2.html"]


def test_a_failed_detail_keeps_its_card_and_is_tried_again_after_the_others(tab):
    rounds = watch(max_details=1)
    tab.pages = {"a?page=1": listing(card(1), card(2)), "1.html": FetchError("HTTP 500")}
    assert rounds.fetch()["a"].outcome == Outcome.PARTIAL
    assert json.loads(rounds.bodies["1"])["posted_at"]
    del tab.pages["1.html"]
    assert [rounds.fetch()["a"].outcome for _ in range(3)] == [Outcome.OK] * 3
    assert [path for path in tab.asked if path.endswith(".html")] == ["1.html", "2.html", "1.html"]
    assert json.loads(rounds.bodies["1"])["description"]


def test_details_stop_when_they_keep_failing(tab):
    tab.pages = {"a?page=1": listing(*map(card, range(9)))} | {f"{n}.html": "" for n in range(9)}
    assert len(watch().fetch()["a"].records) == 9
    assert len(tab.asked) == 1 + 3


def test_after_a_block_nothing_more_is_asked(tab):
    tab.pages = {"a?page=1": listing(card(1), has_next=True), "a?page=2": BlockedError("blocked")}
    answers = watch("a", "b").fetch()
    assert (answers["a"].outcome, answers["b"].outcome) == (Outcome.PARTIAL, Outcome.FAILED)
    assert tab.asked == ["a?page=1", "a?page=2"]


def test_a_search_without_results_yields_nothing(tab):
    tab.pages["a?page=1"] = listing(card(1), has_next=True, is_empty=True)
    answer = watch().fetch()["a"]
    assert (answer.outcome, answer.records) == (Outcome.OK, [])


def test_a_cards_link_never_leads_off_the_site(tab):
    away = card(1).replace("www.topcv.vn", "other.example")
    rounds, tab.pages["a?page=1"] = watch(), listing(away, card(2).replace("https://www.topcv.vn", "file:"))
    rounds.fetch()
    urls = [json.loads(body)["url"] for body in rounds.bodies.values()]
    assert urls == ["https://www.topcv.vn/viec-lam/job/1.html", None]
    assert tab.asked == ["a?page=1", "1.html"]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("6.7 - 8.5 triệu", (6_700_000, 8_500_000, "VND", "month")),
        ("Tới 20 triệu", (None, 20_000_000, "VND", "month")),
        ("Tới 3,000 USD", (None, 3000, "USD", "month")),
        ("27 k - 30 k /giờ", (27_000, 30_000, "VND", "hour")),
        ("0.0 - 0.0 triệu", None),
        ("Thỏa thuận", None),
    ],
)
def test_pay(text, expected):
    [found] = read_listing(listing(card(1, pay=text))).cards
    pay = read_pay(json.dumps(found.fields["pay"]), "", ["VN"])
    assert (pay and (pay.minimum, pay.maximum, pay.currency, pay.period)) == expected


def test_places_behind_a_count_come_from_the_tooltip():
    place = "Hà Nội &amp; 2 nơi khác"
    tooltip = '<label class="address" title="<p>Hà Nội: Ba Đình</p><p>Huế</p><p>Cần Thơ (mới)</p>"></label>'
    [found] = read_listing(listing(card(1, place=place + tooltip))).cards
    assert (found.fields["location"], found.fields["other_locations"]) == ("Hà Nội", ["Huế", "Cần Thơ"])


@pytest.mark.parametrize(
    ("age", "day"),
    [("hôm nay", "05-01"), ("3 giờ trước", "04-30"), ("2 tuần trước", "04-17"), ("1 tháng trước", "04-01")],
)
def test_ages_count_in_vietnamese_days(age, day):
    assert posted_at(f"Đăng {age}", datetime(2026, 4, 30, 18, tzinfo=UTC)) == f"2026-{day}T00:00:00+07:00"


def test_the_shown_deadline_wins_unless_it_is_no_date():
    assert read_detail(detail())["expires_at"] == "2099-05-17T23:59:59+07:00"
    assert read_detail(detail("31/02/2099"))["expires_at"] == "2099-06-01T23:59:59+07:00"
    assert read_detail(detail())["posted_at"] == "2026-04-17T00:00:00+07:00"


def test_it_is_off_until_the_user_has_seen_the_terms():
    assert tomllib.loads(source.TopCv.starter_settings) == {}
    assert source.TopCv.caveat in source.TopCv.starter_settings


def test_searches_become_board_names():
    assert source.search_slug(" Kỹ sư  Điện/ETL ") == "ky-su-dien-etl"
    with pytest.raises(ValidationError, match="not a search"):
        TopCvSettings(searches=["?"])
