"""The report as a file: what it holds, what it leaves out, and how large it gets."""

import json
import re
import shutil

import altair as alt
import duckdb
import pytest
from selectolax.lexbor import LexborHTMLParser

from jobmarket.outputs.published import open_published
from jobmarket.outputs.report import job_list, write_report
from jobmarket.outputs.report.formats import money, web_link


def edited_copy(home, folder, sql):
    copy = shutil.copy(home.published_database, folder / "edited.duckdb")
    with duckdb.connect(copy) as connection:
        connection.execute(sql)
    return copy


def emptied_copy(home, folder):
    """As a build from an empty archive leaves it."""
    with open_published(home.published_database) as published:
        tables = {name for (name,) in published.execute("show tables").fetchall()}
    kept = {"about", "roles", "skills", "time_to_close"}
    return edited_copy(
        home,
        folder,
        "".join(f"delete from {table};" for table in tables - kept)
        + """
        update about set as_of = null, watching_since = null, is_simulated = false;
        update roles set jobs = 0, open_jobs = 0, hiring_companies = 0;
        delete from time_to_close where dimension != 'all';
        update time_to_close set postings = 0, closures = 0, median_days = null, no_median_reason = 'None.';
        """,
    )


def rows(database, sql):
    with open_published(database) as published:
        return published.execute(sql).fetchall()


class Report:
    def __init__(self, database, folder, marks=None, timezone="UTC"):
        self.path = folder / "report.html"
        write_report(database, self.path, timezone=timezone, marks=marks or {})
        self.page = LexborHTMLParser(self.path.read_text(encoding="utf-8"))
        self.data = json.loads(self.page.css_first("#data").text())
        self.jobs = self.data["jobs"]

    def text(self, selector):
        return " ".join(self.page.css_first(selector).text(separator=" ").split())

    def cards(self, position):
        buttons = self.page.css(".cards")[position].css("[data-job]")
        return [self.jobs[int(button.attributes["data-job"])] for button in buttons]


@pytest.fixture(scope="module")
def demo(demo_home, tmp_path_factory):
    return Report(demo_home.published_database, tmp_path_factory.mktemp("report"))


def test_the_demo_fills_every_panel_and_says_that_it_is_simulated(demo):
    assert "Simulated data" in demo.text("header")
    # GitHub is not simulated: made-up stars on real projects would mislead.
    (without_github,) = demo.page.css(".panels .empty")
    assert "[sources.github]" in without_github.text()
    for chart in demo.page.css(".chart"):
        assert re.search(r"\d", chart.parent.css_first(".caption").text())


def test_every_chart_is_valid_vega_lite(demo):
    assert demo.data["charts"]
    for spec in {json.dumps(chart["spec"]) for chart in demo.data["charts"].values()}:
        alt.LayerChart.validate(json.loads(spec))


def test_it_opens_on_new_watched_jobs_with_related_roles_apart(demo):
    assert {(job["group"], job["isNew"]) for job in demo.cards(0)} == {("watched", True)}
    assert {job["group"] for job in demo.cards(1)} == {"related"}
    new = sum(job["group"] == "watched" and "isNew" in job for job in demo.jobs)
    assert demo.text(".headlines strong") == str(new)


def test_a_favourite_comes_first(demo, demo_home, tmp_path):
    new = [job for job in demo.jobs if job["group"] == "watched" and "isNew" in job]
    key = min(new, key=lambda job: job["posted"])["key"]
    copy = edited_copy(demo_home, tmp_path, f"update jobs set is_favourite = posting_key = '{key}'")
    assert Report(copy, tmp_path).cards(0)[0]["key"] == key


def test_on_the_first_day_nothing_is_new_and_the_most_recent_lead(demo_home, tmp_path):
    sql = "update about set watching_since = as_of; update jobs set is_favourite = false"
    report = Report(edited_copy(demo_home, tmp_path, sql), tmp_path)
    assert "first day" in report.text("#new .lead")
    assert not any("isNew" in job for job in report.jobs)
    posted = [job["posted"] for job in report.jobs if (job["group"], job["status"]) == ("watched", "open")]
    assert [job["posted"] for job in report.cards(0)] == sorted(posted, reverse=True)[:6]


def test_hidden_jobs_are_left_out_and_saved_ones_flagged(demo, demo_home, tmp_path):
    hidden, saved = (job["key"] for job in demo.cards(0)[:2])
    report = Report(demo_home.published_database, tmp_path, {hidden: "hidden", saved: "saved"})
    assert hidden not in {job["key"] for job in report.jobs}
    assert {job["key"]: job["mark"] for job in report.jobs if "mark" in job} == {saved: "saved"}
    assert "Saved" in report.text(".cards")
    assert "1 job that you hid" in report.text("#jobs .lead")


def test_a_cap_keeps_the_watch_and_says_what_it_left_out(demo_home, tmp_path, monkeypatch):
    monkeypatch.setattr(job_list, "MOST_JOBS", 50)
    report = Report(demo_home.published_database, tmp_path)
    [(total,)] = rows(demo_home.published_database, "select count(*) from jobs")
    assert [job["group"] for job in report.jobs] == ["watched"] * 50
    assert f"leaves out {total - 50:,}" in report.text("#jobs .lead")


def test_many_jobs_with_long_text_stay_under_ten_megabytes(demo_home, tmp_path):
    sql = """
        insert into jobs select jobs.* replace (job_key || copy as job_key) from jobs, range(5) as t (copy);
        update jobs set
            title = repeat('<', 300), company = repeat('職', 300), locations = [repeat('<', 300)],
            url = 'https://example.com/' || repeat('x', 450);
    """
    report = Report(edited_copy(demo_home, tmp_path, sql), tmp_path)
    assert report.path.stat().st_size < 10_000_000
    assert "leaves out" in report.text("#jobs .lead")


def test_an_empty_warehouse_explains_each_section(demo_home, tmp_path):
    report = Report(emptied_copy(demo_home, tmp_path), tmp_path)
    assert "Simulated" not in report.text("main")
    assert all(section.css(".empty") for section in report.page.css("section"))


def test_a_failed_board_shows_at_the_top_and_times_are_local(demo_home, tmp_path):
    sql = """
        update about set as_of = '2030-01-01 23:30';
        update boards set last_outcome = 'ok';
        update boards set last_outcome = 'failed', last_detail = 'HTTP 503', is_lost = false
        where source = 'remoteok' and board = 'all';
    """
    report = Report(edited_copy(demo_home, tmp_path, sql), tmp_path, timezone="Asia/Tokyo")
    assert "2 Jan 2030, 08:30" in report.text("header")
    assert "1 board needs a look" in report.text("header")
    assert "HTTP 503" in report.text("#sources .view")


@pytest.mark.parametrize("url", [None, "javascript:alert(1)", " https://a.example", "//a.example", "data:,x"])
def test_only_web_addresses_are_links(url):
    assert web_link(url) is None


@pytest.mark.parametrize(
    ("amount", "currency", "text"),
    [(121_400, "USD", "$121k"), (950, "EUR", "€950"), (999_900, "CHF", "CHF\xa01.0M"), (None, "USD", "–")],
)
def test_money(amount, currency, text):
    assert money(amount, currency) == text
