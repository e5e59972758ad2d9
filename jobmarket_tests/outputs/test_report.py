"""The report as a file: what it holds, what it leaves out, and how large it gets."""

import json
import re
import shutil
from datetime import UTC, datetime, timedelta

import altair as alt
import duckdb
import pytest
from selectolax.lexbor import LexborHTMLParser

from jobmarket.archive import Archive
from jobmarket.archive.journal import set_mark
from jobmarket.archive.steps import Step, add_step
from jobmarket.outputs.published import open_published
from jobmarket.outputs.report import charts, job_list, write_report
from jobmarket.outputs.report.formats import money
from jobmarket_tests.builds import report_postings


def edited_copy(home, folder, sql):
    copy = folder / "edited.duckdb"
    shutil.copy(home.published_database, copy)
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
    """Marks and applications are read from `archive` in the folder."""

    def __init__(self, database, folder, timezone="UTC"):
        self.path = folder / "report.html"
        write_report(database, self.path, timezone=timezone, archive=Archive(folder / "archive"))
        self.page = LexborHTMLParser(self.path.read_text(encoding="utf-8"))
        self.data = json.loads(self.page.css_first("#data").text())
        self.postings = report_postings(self.path)
        self.jobs = {posting["job"]: posting for posting in self.postings if posting["merit"] == 1}
        self.watched = [job for job in self.jobs.values() if job["isWatched"] and job["status"] == "open"]

    def text(self, selector):
        return " ".join(self.page.css_first(selector).text(separator=" ").split())

    def cards(self, position):
        return [
            self.jobs[card.attributes["data-job"]] for card in self.page.css(".cards")[position].css(".card")
        ]


def posting_key(home, job):
    return rows(home.published_database, f"select posting_key from jobs where job_key = '{job['job']}'")[0][0]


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
    assert {(job["isWatched"], job["isNew"]) for job in demo.cards(0)} == {(True, True)}
    assert {job["isRelated"] for job in demo.cards(1)} == {True}
    new = sum(job["isWatched"] and job["isNew"] for job in demo.jobs.values())
    assert demo.text(".headlines strong") == str(new)


def test_nothing_is_dated_from_the_time_of_reading(demo):
    assert not re.search(
        r"last \d+ days|Just posted|days old|this week", demo.text("header") + demo.text("#new")
    )


def test_a_favourite_comes_first(demo, demo_home, tmp_path):
    key = min((job for job in demo.watched if job["isNew"]), key=lambda job: job["posted"])["job"]
    copy = edited_copy(demo_home, tmp_path, f"update jobs set is_favourite = job_key = '{key}'")
    assert Report(copy, tmp_path).cards(0)[0]["job"] == key


def test_on_the_first_day_nothing_is_new_and_the_most_recent_lead(demo_home, tmp_path):
    sql = "update about set watching_since = as_of; update jobs set is_favourite = false"
    report = Report(edited_copy(demo_home, tmp_path, sql), tmp_path)
    assert "first day" in report.text("#new .lead")
    assert not any(job["isNew"] for job in report.postings)
    posted = sorted((job["posted"] for job in report.watched), reverse=True)
    assert [job["posted"] for job in report.cards(0)] == posted[:6]


def test_the_old_jobs_of_a_board_that_was_just_found_are_not_new(demo_home, tmp_path):
    sql = """
        delete from fetches
        where source = 'lever' and observed_at < (select as_of - interval 1 hour from about);
        update jobs set first_seen_at = (select min(observed_at) from fetches where source = 'lever')
        where source = 'lever'
    """
    report = Report(edited_copy(demo_home, tmp_path, sql), tmp_path)
    found = [job for job in report.watched if job["source"] == "Lever"]
    assert 0 < sum(job["isNew"] for job in report.watched) < len(found)
    assert sum(job["isNew"] for job in found) < len(found) / 4


def test_with_a_profile_the_best_fit_leads_with_its_reason_and_what_to_learn(demo, demo_home, tmp_path):
    oldest = demo.watched[-1]["job"]
    sql = f"""
        update jobs set fit = 30, fit_reason = 'few skills';
        update jobs set fit = 90, fit_reason = 'lacks Kafka', skills_to_reach = ['Kafka']
        where job_key = '{oldest}'
    """
    report = Report(edited_copy(demo_home, tmp_path, sql), tmp_path)
    assert report.cards(0)[0]["job"] == oldest
    assert "Fit 90 lacks Kafka" in report.text(".card")
    assert report.text("#learn tbody").startswith("Kafka 1 job")
    assert not demo.page.css("#learn, .fit, [name=fit]")


def test_hidden_jobs_are_left_out_and_saved_ones_flagged(demo, demo_home, tmp_path):
    hidden, saved = demo.cards(0)[:2]
    set_mark(Archive(tmp_path / "archive"), posting_key(demo_home, hidden), "hidden")
    set_mark(Archive(tmp_path / "archive"), posting_key(demo_home, saved), "saved")
    report = Report(demo_home.published_database, tmp_path)
    assert hidden["job"] not in report.jobs
    assert {key: job["mark"] for key, job in report.jobs.items() if job["mark"]} == {saved["job"]: "saved"}
    assert "Saved" in report.text(".cards")
    assert "1 job that you hid" in report.text("#jobs .lead")


def test_applications_show_their_funnel_and_silence_and_leave_the_cards(demo, demo_home, tmp_path):
    archive, today = Archive(tmp_path / "archive"), datetime.now(UTC).date()
    going, quiet = demo.cards(0)[:2]
    for job, stage, days_ago in ((going, "applied", 30), (going, "interview", 2), (quiet, "applied", 20)):
        day = today - timedelta(days=days_ago)
        add_step(archive, Step(posting_key(demo_home, job), stage, day, f"<b>{stage}</b>", today))
    set_mark(archive, posting_key(demo_home, going), "hidden")
    report = Report(demo_home.published_database, tmp_path)
    assert [tile.text() for tile in report.page.css("#applications .headlines strong")] == [
        "2",
        "1",
        "0",
        "0",
    ]
    first, second = (row.text() for row in report.page.css("#applications tbody tr"))
    assert quiet["job"] in first
    assert "Silent since" in first
    assert "Silent" not in second
    assert "<b>interview</b>" in second
    assert quiet["job"] not in {job["job"] for job in report.cards(0)}


def test_a_cap_keeps_every_open_watched_job_and_then_open_ones(demo, demo_home, tmp_path, monkeypatch):
    monkeypatch.setattr(job_list, "MOST_OTHER_JOBS", 5)
    report = Report(demo_home.published_database, tmp_path)
    [(total, watched)] = rows(
        demo_home.published_database, "select count(*), count_if(is_watched and status = 'open') from jobs"
    )
    assert len(report.watched) == watched > 5
    assert all(job["status"] == "open" or job["isNew"] for job in report.jobs.values())
    assert f"leaves out {total - len(report.jobs):,}" in report.text("#left-out")


def test_an_empty_warehouse_explains_each_section(demo_home, tmp_path):
    report = Report(emptied_copy(demo_home, tmp_path), tmp_path)
    assert "Simulated" not in report.text("main")
    assert all(section.css(".empty") for section in report.page.css("section"))


def test_a_failed_board_shows_at_the_top_with_advice_and_on_its_jobs(demo_home, tmp_path):
    sql = """
        update about set as_of = '2030-01-01 23:30';
        update boards set last_outcome = 'ok', last_fetch_at = '2030-01-01 23:30';
        update postings set last_seen_at = '2030-01-01 23:30';
        update boards set last_outcome = 'failed', last_detail = 'HTTP 429', is_lost = false
        where source = 'remoteok' and board = 'all';
        update postings set last_seen_at = '2030-01-01 01:00' where source = 'remoteok' and board = 'all';
    """
    report = Report(edited_copy(demo_home, tmp_path, sql), tmp_path, timezone="Asia/Tokyo")
    assert "2 Jan 2030, 08:30" in report.text("header")
    assert "1 board needs a look" in report.text("header")
    assert re.search("HTTP 429.* lower requests_per_second", report.text("#sources .view"))
    assert {posting["source"] for posting in report.postings if posting["isUnconfirmed"]} == {"Remote OK"}


def test_a_source_that_was_not_fetched_for_months_is_not_ok(demo_home, tmp_path):
    sql = """
        update boards set last_outcome = 'ok';
        update boards set last_fetch_at = last_fetch_at - interval 4 month where source = 'lever'
    """
    report = Report(edited_copy(demo_home, tmp_path, sql), tmp_path)
    states = {
        row.css_first("th").text(): row.css_first("td span").text()
        for row in report.page.css("#sources-1 tbody tr")
    }
    assert (states["Lever"], states["Ashby"]) == ("Out of date", "OK")


def test_the_catalogs_boards_are_summed_up_and_only_a_whole_service_is_a_fault(demo_home, tmp_path):
    sql = """
        update boards set last_outcome = 'ok';
        insert into boards
        select boards.* replace ('found-' || n as board, 'catalog' as origin, 'failed' as last_outcome)
        from (from boards where source = 'lever' and is_polled limit 1) as boards, range(3000) as t (n);
    """
    report = Report(edited_copy(demo_home, tmp_path, sql), tmp_path)
    assert "3,000 from the catalog" in report.text("#sources")
    assert "found-" not in report.text("main")
    assert not report.page.css(".bad")
    sql += "delete from boards where source = 'lever' and last_outcome = 'ok'"
    assert "1 source needs a look" in Report(edited_copy(demo_home, tmp_path, sql), tmp_path).text("header")


def test_weeks_without_a_fetch_are_a_gap_in_the_trends(demo, demo_home, tmp_path):
    [(today,)] = rows(demo_home.published_database, "select as_of::date from about")
    start, end = (str(today - timedelta(days=days)) for days in (100, 40))
    sql = f"delete from fetches where observed_at::date between '{start}' and '{end}'"
    gapped = Report(edited_copy(demo_home, tmp_path, sql), tmp_path)
    for chart in ("trends-0", "trends-1"):
        whole, broken = (
            {row["value"] for row in report.data["charts"][chart]["views"][0] if start <= row["date"] <= end}
            for report in (demo, gapped)
        )
        assert whole - {None}
        assert not broken - {None}
        assert None in {row["value"] for row in gapped.data["charts"][chart]["views"][0]}


def test_a_line_does_not_cross_a_missing_month():
    months = [{"series": "All", "date": f"2026-0{month}-01", "value": month} for month in (4, 2, 1)]
    assert [row["value"] for row in charts.with_gaps(months)] == [1, 2, None, 4]


def test_only_web_addresses_are_links(demo_home, tmp_path):
    urls = [
        "javascript:alert(1)",
        " https://a.example",
        "//a.example",
        "data:,x",
        "https://a.example/" + "x" * 500,
    ]
    sql = f"update postings set url = {[*urls, 'HTTPS://a.example']}[1 + (hash(posting_key) % 6)::integer]"
    report = Report(edited_copy(demo_home, tmp_path, sql), tmp_path)
    assert {posting["url"] for posting in report.postings} == {None, "HTTPS://a.example"}


@pytest.mark.parametrize(
    ("amount", "currency", "text"),
    [(121_400, "USD", "$121k"), (950, "EUR", "€950"), (999_900, "CHF", "CHF\xa01.0M"), (None, "USD", "–")],
)
def test_money(amount, currency, text):
    assert money(amount, currency) == text
