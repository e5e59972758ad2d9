"""Each kind of file in `inputs/`, from its bytes to the `postings` mart."""

import json
from datetime import date
from pathlib import Path

import httpx
import pytest

from jobmarket.ingest.spreadsheets import DateOrder, Options, read_sheet, store_postings
from jobmarket.ingest.spreadsheets.postings import Application
from jobmarket.sources.pages.content import Content, page_key
from jobmarket.sql import query
from jobmarket_tests.answers import archive_of

INPUTS = Path(__file__).parent.parent / "inputs"
PAGE = httpx.URL("https://fernway.example/jobs/7")
MORE_TITLES = {
    "Data Engineer - Payments": ("Data Engineer - Payments", None, None),
    "Data Engineering at Scale": ("Data Engineering at Scale", None, None),
    "Analyst - Risk at Acme (m/w/d)": ("Analyst - Risk (m/w/d)", "Acme", None),
    "Tester at Bolt - Lyon, France": ("Tester", "Bolt", "Lyon, France"),
}


def sheet(name):
    return read_sheet(INPUTS / name, Options())


@pytest.fixture(scope="module")
def postings(builder, tmp_path_factory):
    items = "".join(
        f"<item><title>{title}</title><link>https://more.example/{n}</link></item>"
        for n, title in enumerate(MORE_TITLES)
    )
    feeds = [
        ("rss", "board.example", 0, (INPUTS / "company-in-title.rss").read_bytes()),
        ("rss", "more.example", 0, f'<rss version="2.0"><channel>{items}</channel></rss>'.encode()),
    ]
    archive = archive_of(tmp_path_factory.mktemp("files"), feeds)
    for path in sorted(INPUTS.glob("*.csv")):
        store_postings(archive, sheet(path.name).postings)
    builder.build(archive)
    with builder.connect() as connection:
        rows = query(connection, "from postings order by url, title")
    return lambda fields, **holding: [
        tuple(row[field] for field in fields.split())
        for row in rows
        if all(part in (row[field] or "") for field, part in holding.items())
    ]


def test_jobspys_doubled_backslashes_and_its_remote_flag(postings):
    years, skills, mode = postings("description years_experience skills work_mode", company="Madeup")
    assert years[:2] == ("You have 5+ years of experience with SQL.", 5)
    assert (skills[0], set(skills[2])) == ("We write C++ and C# every day.", {"C++", "C#"})
    assert mode[3] == "hybrid"


def test_jobs_that_share_a_link_stay_apart_with_their_whole_links(postings):
    assert postings("company url", url="agency") + postings("title url", company="Gamma") == [
        ("Acme", "https://agency.example/job.php?ref=1001"),
        ("Beta", "https://agency.example/job.php?ref=1002"),
        ("C# Developer", "https://gamma.example/careers"),
        ("C++ Developer", "https://gamma.example/careers"),
    ]
    assert len({*postings("job_key", url="agency"), *postings("job_key", company="Gamma")}) == 4


def test_loose_cells_are_named_and_their_rows_kept(postings):
    loose = sheet("loose-cells.csv")
    assert (len(loose.postings), loose.problems) == (3, [])
    cells = ["Easy Apply", "today", "via recruiter", "3 days ago", "30+ days ago"]
    assert [remark.split("'")[1] for remark in loose.remarks] == cells
    assert postings("title url posted_at", company="Tolliver") == [("ETL Developer", None, None)]


def test_pay_in_thousands_and_years_in_two_digits(postings):
    fields = "salary_min salary_currency salary_period"
    assert postings(fields, company="Fernway", location="Berlin") == [(65_000, "EUR", "year")]
    dated = read_sheet(INPUTS / "units.csv", Options(date_order=DateOrder.YEAR_FIRST)).postings
    assert dated == sheet("units.csv").postings
    assert [posting.record["posted_at"][:10] for posting in dated] == ["2026-08-31", "2026-09-01"]


def test_a_trackers_own_columns_are_read_and_stay_out_of_the_posting():
    tracker = sheet("tracker.csv")
    assert tracker.remarks == tracker.problems == []
    assert [(posting.record, posting.application) for posting in tracker.postings] == [
        (
            {"title": "Data Engineer", "company": "Fernway", "work_mode": "Hybrid"},
            Application("Interviewing", date(2026, 12, 2), "Second round after the holidays"),
        ),
        (
            {"title": "Analytics Engineer", "company": "Tidewell", "work_mode": "Remote"},
            Application("Rejected", date(2026, 11, 20)),
        ),
    ]


def test_a_feeds_title_gives_up_its_company(postings):
    assert postings("title company location", url="board.example") == [
        ("Data Engineer", "Wrenfield College", None),
        ("Data Engineer", "Mossbank", None),
        ("ETL Developer", "Harrow Mills", "Leeds, UK"),
        ("Analytics Engineer", "Tidewell", None),
    ]
    assert postings("title company location", url="more.example") == list(MORE_TITLES.values())


def page(name):
    [record] = Content((INPUTS / name).read_bytes(), PAGE, PAGE).records()
    return record.source_id, json.loads(record.body)


def test_a_posting_that_links_to_the_home_page_is_known_by_its_own():
    source_id, fields = page("page-home-link.html")
    assert (source_id, fields["url"]) == (page_key(PAGE, PAGE), str(PAGE))


@pytest.mark.parametrize(
    ("name", "title", "description"),
    [
        ("page-bad-escape.html", "Escape Engineer 0", r"Shrug \_o_/"),
        ("page-microdata.html", "Micro Engineer 0", "Build pipelines."),
    ],
)
def test_a_page_is_read_despite_its_form(name, title, description):
    fields = page(name)[1]
    assert (fields["title"], fields["company"], fields["description"]) == (title, "Fernway", description)
