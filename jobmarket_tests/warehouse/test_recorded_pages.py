"""Real TopCV and careers pages, from loopback through dbt. The browser can resolve no other host."""

import gzip
import re
from decimal import Decimal

import pytest

from jobmarket.archive import Archive
from jobmarket.ingest.rounds import fetch_round
from jobmarket.settings import Settings
from jobmarket.sources import SOURCES
from jobmarket.sql import query
from jobmarket_tests.browsers import skip_without_browser, without_starting_browsers
from jobmarket_tests.sources.rounds import Rounds, loopback_settings
from jobmarket_tests.sources.server import Server

HTML = {"Content-Type": "text/html; charset=utf-8"}
DETAILS = ["2106653", "2128588", "2128820"]


@pytest.fixture(scope="module")
def pages(shared):
    skip_without_browser()
    paths = [
        path for name in ("topcv", "jobposting") for path in (shared / "corpus/samples" / name).iterdir()
    ]
    return {path.name.split(".")[0]: gzip.decompress(path.read_bytes()).decode() for path in paths}


@pytest.fixture(scope="module")
def warehouse(pages, builder, tmp_path_factory):
    # The suggestions under an empty search are real cards too, once its notice is hidden.
    suggested = re.sub(r"(none-suitable-job[^>]*display: )block", r"\1none", pages["listing-no-results"])
    # The recorded details belong to no recorded card, so they stand in for those of the first three.
    details = iter(pages[f"detail-{number}"] for number in DETAILS)
    routes = {
        "/tim-viec-lam-a?page=1": (200, HTML, pages["listing-page-1"]),
        "/tim-viec-lam-a?page=2": (200, HTML, suggested + '<a rel="next"></a>'),
        "/tim-viec-lam-a?page=3": (200, HTML, pages["listing-last-page"]),
        "/tim-viec-lam-c": (200, HTML, pages["listing-no-results"]),
        "/careers": '<a href="/careers/meta"></a><a href="/careers/neura"></a>',
        "/careers/meta": pages["meta"],
        "/careers/neura": pages["neura"],
        "*": lambda request: (
            (200, HTML, next(details, "")) if request.path.endswith(".html") else (404, {}, "")
        ),
    }
    folder = tmp_path_factory.mktemp("recorded-pages")
    archive = Archive(folder / "archive")
    with Server(routes) as server:

        def settings(name, **table):
            return SOURCES[name].settings_type(**loopback_settings(name, server.url) | table)

        sources = {
            "topcv": settings("topcv", searches=["a", "c"], max_details=3),
            "pages": settings("pages", urls=[f"{server.url}/careers"]),
        }
        fetch_round(archive, sources, "run")
    builder.build(archive, Settings(sources=sources))
    with builder.keep(folder) as connection:
        yield connection


def shown_pay(markup):
    """Each card's pay, read with none of the product's code."""
    for card in markup.split('class="job-item-search-result')[1:]:
        number = re.search(r'data-job-id="(\d+)"', card)[1]
        label = re.sub("<[^>]*>", "", re.search(r'class="title-salary[^>]*>(.*?)</label>', card, re.S)[1])
        scale, currency = (1, "USD") if "USD" in label else (10**6, "VND")
        figures = [
            float(Decimal(word.replace(",", "")) * scale) for word in label.split() if word[0].isdigit()
        ]
        if not figures:
            yield number, None
        else:
            bounds = [*figures, None] if "Từ" in label else [None, *figures] if "Tới" in label else figures
            yield number, (*bounds, currency, "month")


def test_pay_is_right_on_every_card(pages, warehouse):
    cards = [card for name in pages if name.startswith("listing") for card in shown_pay(pages[name])]
    assert len(cards) == 143
    found = {}
    for row in query(warehouse, "from postings where source = 'topcv'"):
        pay = tuple(row[f"salary_{part}"] for part in ("min", "max", "currency", "period"))
        found[row["source_id"]] = pay if row["salary_origin"] == "structured" else None
    assert found == dict(cards)


def test_cards_have_their_place_and_credit(warehouse):
    rows = query(warehouse, "from postings where source = 'topcv'")
    assert {(row["source_title"], *row["countries"]) for row in rows} == {("TopCV", "VN")}
    assert all(row["title"] and row["company"] and row["location"] and row["posted_at"] for row in rows)
    assert all(re.fullmatch(r"https://www\.topcv\.vn/[^?]+\.html", row["url"]) for row in rows)


def test_details_fill_in_their_cards(warehouse):
    rows = query(warehouse, "from postings where source = 'topcv' and description is not null")
    deadlines = sorted(row["expires_at"].replace(tzinfo=None).isoformat() for row in rows)
    assert deadlines == [f"2026-05-{day}T16:59:59" for day in ("02", "17", "17")]
    assert {row["employment_type"] for row in rows} == {"full_time"}


def test_every_fetch_is_ok_and_the_empty_search_has_nothing(warehouse):
    rows = query(warehouse, "from fetches where source = 'topcv'")
    counts = {(row["board"], row["outcome"], row["posting_count"]) for row in rows}
    assert counts == {("a", "ok", 143), ("c", "ok", 0)}


def test_the_block_page_is_a_failed_fetch(pages):
    with Server({"*": (200, HTML, pages["blocked"])}) as server, without_starting_browsers():
        [answer] = Rounds("topcv", server.url).fetch().values()
    assert (answer.outcome, "challenge" in answer.detail) == ("failed", True)


def test_careers_pages_become_postings(warehouse):
    meta, neura = query(warehouse, "from postings where source = 'pages' order by company")
    assert (meta["company"], meta["countries"], neura["countries"]) == ("Meta", ["US"], ["DE"])
    assert {"Python"} <= set(meta["skills"])
    for row in (meta, neura):
        assert row["source_title"] == SOURCES["pages"].title
        assert row["posted_at"]
        assert not re.search(r"&nbsp;|&amp;|\\n|<p", row["description"])
