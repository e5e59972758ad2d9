"""The report in Chromium. Every test also fails on a console error or a request."""

import json
import re
import shlex
import shutil
from datetime import UTC, datetime, timedelta

import pytest
from playwright.sync_api import expect, sync_playwright
from typer.testing import CliRunner

from jobmarket.cli.main import build_app
from jobmarket_tests.outputs.test_report import Report, edited_copy, emptied_copy

ROWS = "#job-table tbody tr"
HOSTILE = """</script><!--<img id=planted src=x onerror="alert(1)">{{7*7}}"]+warn(1)+datum["x"""


@pytest.fixture(scope="module")
def browser():
    chromium = shutil.which("chromium") or shutil.which("chromium-browser")
    if not chromium:
        pytest.skip("needs Chromium on PATH")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(
            executable_path=chromium, args=["--host-resolver-rules=MAP * ~NOTFOUND"]
        )


@pytest.fixture
def visit(browser):
    page = browser.new_page(
        timezone_id="America/Los_Angeles", permissions=["clipboard-read", "clipboard-write"]
    )
    problems = []
    page.on("console", lambda message: problems.append(message.text))
    page.on("pageerror", lambda error: problems.append(error.message))
    page.on("dialog", lambda alert: (problems.append(alert.message), alert.dismiss()))

    def visit(report, width=1280, query=""):
        address = report.path.as_uri()
        page.on("request", lambda request: request.url.startswith(address) or problems.append(request.url))
        page.set_viewport_size({"width": width, "height": 800})
        page.goto(address + query)
        page.wait_for_selector("html[data-ready=true]", timeout=120_000)
        return page

    visit.page = page
    yield visit
    page.close()
    assert problems == []


@pytest.fixture(scope="module")
def demo(demo_home, tmp_path_factory):
    return Report(demo_home.published_database, tmp_path_factory.mktemp("report"))


def column(page, number):
    return page.locator(f"{ROWS} > :nth-child({number})").all_inner_texts()


def show_every_view(page):
    for panel in page.locator(".panel:has(.panel-head select)").all():
        for index in range(panel.locator("option").count()):
            panel.locator("select").select_option(index=index)
            for chart in panel.locator(".view:visible .chart").all():
                chart.locator("svg.marks").wait_for()


def scrolls_sideways(page):
    return page.evaluate("document.documentElement.scrollWidth > innerWidth")


def listed_keys(page):
    return page.locator(ROWS).evaluate_all("(rows) => rows.map((row) => row.dataset.job)")


def test_search_filter_sort_and_page(visit, demo):
    page = visit(demo)
    expect(page.locator("#job-count")).to_have_text(f"{len(demo.watched)} jobs")
    page.get_by_role("button", name="Next", exact=True).click()
    assert listed_keys(page) == [job["key"] for job in demo.watched[15:30]]

    page.get_by_role("button", name="Yearly pay").click()
    assert demo.jobs[listed_keys(page)[0]]["payRank"] == max(job["payRank"] or 0 for job in demo.watched)
    page.get_by_role("button", name="Best first").click()
    assert listed_keys(page)[0] == demo.watched[0]["key"]

    for name in ("level", "mode", "years", "visa"):
        page.select_option(f"[name={name}]", label="Not stated")
        silent = {
            posting["job"]
            for posting in demo.postings
            if posting["isWatched"]
            and posting["hasJobStatus"]
            and posting["status"] == "open"
            and posting[name] is None
        }
        expect(page.locator("#job-count")).to_have_text(re.compile(f"^{len(silent)} job"))
        page.get_by_role("button", name="Clear filters").click()

    company = demo.watched[0]["company"]
    page.get_by_role("searchbox").press_sequentially(f'"{company.upper()}"')
    assert set(column(page, 2)) == {company}
    page.get_by_role("searchbox").fill("no such job")
    expect(page.locator("#no-jobs")).to_be_visible()


def test_reload_and_back_keep_the_view_on_a_phone(visit, demo):
    page = visit(demo, width=375)
    page.get_by_text("More filters").click()
    page.select_option("[name=mode]", "remote")
    page.get_by_role("searchbox").press_sequentially("data")
    unsorted = listed_keys(page)
    page.get_by_role("button", name="Company").click()
    page.get_by_role("navigation").get_by_role("link", name="Jobs").click()
    by_company = listed_keys(page)
    page.locator(f"{ROWS} .title").first.click()
    title = page.locator("#job-title").inner_text()

    page.reload()
    expect(page.locator("#job-title")).to_have_text(title)
    assert listed_keys(page) == by_company != unsorted
    page.go_back()
    expect(page.get_by_role("dialog")).to_be_hidden()
    expect(page.locator("[name=mode]")).to_have_value("remote")
    page.go_back()
    page.go_back()
    assert listed_keys(page) == unsorted
    page.go_back()
    expect(page.get_by_role("searchbox")).to_have_value("")


def test_a_job_opens_by_keyboard_and_hands_over_its_command(visit, demo):
    page = visit(demo)
    key = demo.watched[0]["key"]
    row = page.locator(ROWS).first
    row.get_by_role("button", name="Copy").click()
    expect(page.locator("#toast")).to_contain_text("Copied")
    assert page.evaluate("navigator.clipboard.readText()") == f"jobmarket mark {key} saved"
    row.locator(".title").press("Enter")
    expect(page.get_by_role("dialog")).to_contain_text(f"jobmarket mark {key} applied")
    page.keyboard.press("Escape")
    expect(row.locator(".title")).to_be_focused()
    expect(page).to_have_url(demo.path.as_uri())


def test_a_repost_shows_its_earlier_life_and_the_age_that_its_chance_is_for(visit, demo):
    job = next(job for job in demo.jobs.values() if job["isRepost"] and job["chance"] and job["age"] > 1)
    dialog = visit(demo, query=f"?job={job['key']}&page=9999&sort=x&pay=1").get_by_role("dialog")
    assert (demo.data["asOf"] - job["posted"]) / 86400 > job["age"] + 1
    expect(dialog.locator(".facts div", has_text="Age of this posting")).to_contain_text(f"{job['age']} days")
    expect(dialog.locator(".facts div", has_text="Chance")).to_contain_text("%")
    expect(dialog.locator(".timeline li").first).to_contain_text("An earlier posting")
    expect(dialog.locator(".timeline")).to_contain_text("Posted again")
    expect(dialog.locator(".copies li")).to_have_count(
        sum(each["job"] == job["job"] for each in demo.postings) - 1
    )


@pytest.mark.parametrize("days", [1, 21])
def test_an_old_report_says_so(visit, demo, days):
    visit.page.clock.set_system_time(datetime.fromtimestamp(demo.data["asOf"], UTC) + timedelta(days=days))
    page = visit(demo)
    is_old = days == 21
    assert ("This report is 21 days old" in page.inner_text("header")) == is_old
    for fresh in (".badge.new:visible", "#sources .good"):
        assert (page.locator(fresh).count() == 0) == is_old


WORDS = [
    *(
        "dbt",
        "R",
        "java",
        "JavaScript",
        "go",
        "C++",
        "c#",
        ".net",
        "sql python",
        "engineer",
        "ENGINE",
        "stripe",
    ),
    *(
        "sao paulo",
        "São",
        "zürich",
        "münchen",
        "berlin",
        '"new york"',
        '"data engineer" remote',
        "(remote)",
        "*",
    ),
]
SEARCHES = [
    *({"words": words} for words in WORDS),
    *({"country": country} for country in ("DE", "US", "IE", "BR", "NG", "SG")),
    *({"mode": mode} for mode in ("remote", "hybrid", "onsite")),
    *({"years": years} for years in ("0", "3", "5")),
    *({"status": status} for status in ("unknown", "any")),
    *({}, {"level": "senior"}, {"role": "data_engineer"}, {"visa": "yes"}, {"pay": "150000"}),
    *(
        {"country": "IE", "mode": "remote"},
        {"country": "CA", "pay": "100000"},
        {"country": "GB", "words": "sql"},
    ),
    {"mode": "remote", "level": "senior", "years": "5", "words": "python", "status": "any"},
]
OPTIONS = {"level": "--seniority", "years": "--max-years", "pay": "--min-pay"}
EVERY_ROW = """(query) => {
    history.replaceState(null, "", "?" + new URLSearchParams(query));
    dispatchEvent(new PopStateEvent("popstate"));
    return [...document.querySelectorAll("#job-table tbody tr")].map(
        (row) => [row.dataset.job.split("-")[0], row.querySelector("a")?.getAttribute("href") ?? null],
    );
}"""


def terminal_rows(home, search):
    arguments = ["--all"] if search["group"] == "any" else []
    for name, value in search.items():
        if name == "words":
            arguments += shlex.split(value)
        elif name == "visa":
            arguments += ["--visa"]
        elif name != "group":
            arguments += [OPTIONS.get(name, f"--{name}"), value]
    result = CliRunner().invoke(
        build_app("jobs"), ["jobs", "--home", str(home.root), "--format", "json", *arguments]
    )
    assert result.exit_code == 0, result.output
    return [[job["job_key"], job["url"]] for job in json.loads(result.stdout)]


def test_the_rows_are_those_of_jobmarket_jobs_on_the_recorded_day(visit, day_home, home):
    """The same jobs in the same order, each by the same posting."""
    home.published_database.parent.mkdir(parents=True)
    shutil.copy(day_home.settings_file, home.settings_file)
    # Descriptions are the one field that only the terminal searches.
    edited_copy(day_home, home.root, "update postings set description = null").rename(home.published_database)
    report = Report(home.published_database, home.root)
    page = visit(report)
    page.evaluate("pageSize = 10000")
    searches = [search | {"group": "any"} for search in SEARCHES]
    # `--role` looks beyond the watch.
    searches += [search | {"group": "watched"} for search in SEARCHES[::3] if "role" not in search]
    found = []
    for search in searches:
        found.append(page.evaluate(EVERY_ROW, search))
        assert found[-1] == terminal_rows(home, search), search
    assert sum(map(bool, found)) > 0.8 * len(searches)
    assert any(url != report.jobs[job]["url"] for rows in found for job, url in rows)

    well_fitting = [[job["job"], job["url"]] for job in report.watched if job["fit"] >= 40]
    assert page.evaluate(EVERY_ROW, {"fit": "40"}) == well_fitting != []


def test_remote_ok_is_named_and_linked_without_nofollow(visit, demo):
    page = visit(demo)
    page.select_option("[name=status]", "any")
    page.get_by_role("searchbox").fill(
        next(job for job in demo.watched if job["source"] == "Remote OK")["company"]
    )
    page.get_by_role("button", name="Source").click(click_count=2)
    expect(page.locator(ROWS).get_by_role("link", name="Remote OK").first).to_be_visible()
    assert page.locator("[rel~=nofollow]").count() == 0


def test_every_view_draws_and_fits_a_phone(visit, demo):
    page = visit(demo, width=375)
    assert not scrolls_sideways(page)
    expect(page.locator("#trends-0 .view:visible .role-axis-label").first).to_contain_text(
        page.evaluate("new Date(report.charts['trends-0'].views[0].at(-1).date).getUTCDate() + ' '")
    )
    show_every_view(page)
    assert not scrolls_sideways(page)


def test_print_keeps_the_demos_notice(visit, demo):
    page = visit(demo)
    page.emulate_media(media="print", color_scheme="dark")
    expect(page.locator(".notice").first).to_be_visible()
    expect(page.locator("body")).to_have_css("background-color", "rgb(255, 255, 255)")


def test_an_empty_report_gets_ready(visit, demo_home, tmp_path):
    assert not scrolls_sideways(visit(Report(emptied_copy(demo_home, tmp_path), tmp_path), width=375))


def test_a_strangers_text_stays_text(visit, demo_home, tmp_path):
    text = f"$${HOSTILE}$$"
    sql = f"""
        update jobs set locations = [{text}], fit = 50, fit_reason = {text};
        update postings set
            title = {text}, company = {text}, location = {text}, other_locations = {text},
            url = 'JavaScript:alert(1)';
        update posting_events set detail = {text};
        update companies set company = {text};
        update boards set last_outcome = 'failed', last_detail = {text};
        update time_to_close set value = {text} || value where dimension similar to 'title.*|company';
        update survival_curves set value = {text} || value where dimension in ('title', 'company');
        update skill_demand set skill = skill || {text};
    """
    page = visit(Report(edited_copy(demo_home, tmp_path, sql), tmp_path), width=375)
    expect(page.locator("#closing-1")).to_contain_text("</script>")
    page.locator("#closing-2 select").select_option("By company")
    expect(page.locator("#closing-2 .view:visible .legend")).to_contain_text("</script>")
    assert not scrolls_sideways(page)
    page.locator("#skills-0 .view:visible .mark-rect path").first.hover()
    expect(page.locator("#vg-tooltip-element")).to_contain_text("</script>")
    page.locator(".card .title").first.click()
    expect(page.locator("#job-title")).to_have_text(HOSTILE)
    assert page.locator("#planted, a:not([href^='#'])").count() == 0
    assert page.locator("script").count() == 3
