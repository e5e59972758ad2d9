"""The report in Chromium. Every test also fails on a console error or a request."""

import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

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
    page = browser.new_page(timezone_id="America/Los_Angeles")
    problems = []
    page.on("console", lambda message: problems.append(message.text))
    page.on("pageerror", lambda error: problems.append(error.message))
    page.on("dialog", lambda alert: (problems.append(alert.message), alert.dismiss()))

    def visit(report, width=1280):
        address = report.path.as_uri()
        page.on("request", lambda request: request.url == address or problems.append(request.url))
        page.set_viewport_size({"width": width, "height": 800})
        page.goto(address)
        page.wait_for_selector("html[data-ready=true]", timeout=120_000)
        return page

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


def test_search_filter_sort_and_page(visit, demo):
    page = visit(demo)
    watched = [job for job in demo.jobs if (job["group"], job["status"]) == ("watched", "open")]
    expect(page.locator("#job-count")).to_have_text(f"{len(watched)} jobs")
    page.get_by_role("button", name="Next", exact=True).click()
    expect(page.locator("#page")).to_contain_text("Page 2 of")

    page.select_option("[name=mode]", "Remote")
    remote = [job for job in watched if job.get("mode") == "Remote"]
    expect(page.locator("#job-count")).to_have_text(f"{len(remote)} jobs")
    page.get_by_role("button", name="Yearly pay").click()
    assert column(page, 4)[0] == max(remote, key=lambda job: job.get("payRank", 0))["pay"]

    page.get_by_role("searchbox").fill(remote[0]["company"].upper())
    assert set(column(page, 2)) == {remote[0]["company"]}
    page.get_by_role("searchbox").fill("no such job")
    expect(page.locator("#no-jobs")).to_be_visible()


def test_a_job_opens_by_keyboard_with_its_facts_timeline_and_copies(visit, demo):
    job = next(job for job in demo.jobs if {"copies", "chance", "company"} <= job.keys())
    page = visit(demo)
    page.select_option("[name=group]", "")
    page.get_by_role("searchbox").fill(f"{job['title']} {job['company']}")
    row = page.locator(ROWS).filter(has=page.locator(f"a[href='{job['url']}']"))
    row.get_by_role("button").press("Enter")
    dialog = page.get_by_role("dialog")
    expect(dialog.locator("h2")).to_have_text(job["title"])
    expect(dialog.locator(".facts div", has_text="Chance still open in 7 days")).to_contain_text("%")
    expect(dialog.locator(".timeline li")).to_have_count(len(job["events"]))
    expect(dialog.locator(".copies li")).to_have_count(len(job["copies"]))
    page.keyboard.press("Escape")
    expect(row.get_by_role("button")).to_be_focused()


def test_remote_ok_is_named_and_linked_without_nofollow(visit, demo):
    page = visit(demo)
    page.select_option("[name=status]", "")
    page.get_by_role("searchbox").fill("remote ok")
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
    expect(page.locator(".notice")).to_be_visible()
    expect(page.locator("body")).to_have_css("background-color", "rgb(255, 255, 255)")


def test_an_empty_report_gets_ready(visit, demo_home, tmp_path):
    assert not scrolls_sideways(visit(Report(emptied_copy(demo_home, tmp_path), tmp_path), width=375))


def test_a_strangers_text_stays_text(visit, demo_home, tmp_path):
    text = f"$${HOSTILE}$$"
    sql = f"""
        update jobs set title = {text}, company = {text}, locations = [{text}], url = 'javascript:alert(1)';
        update postings set location = {text}, url = 'JavaScript:alert(1)';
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
    page.evaluate("openJob(report.jobs.find((job) => job.copies))")
    expect(page.locator("#job-title")).to_have_text(HOSTILE)
    assert page.locator("#planted, a:not([href^='#'])").count() == 0
    assert page.locator("script").count() == 3
