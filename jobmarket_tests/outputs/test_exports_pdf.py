import os
import sys

import pytest

from jobmarket.errors import JobmarketError, UsageError
from jobmarket.http import browser
from jobmarket.outputs.exports import pdf
from jobmarket_tests.outputs.test_exports import copy_published, exported

DRAWN_LATE = """<title>Waiting</title><h1>Jobs</h1><script>
setTimeout(() => {
    document.title = "Drawn in " + Intl.DateTimeFormat().resolvedOptions().timeZone;
    document.documentElement.dataset.ready = "true";
}, 500)</script>"""


@pytest.fixture
def published(home, demo_home):
    return copy_published(demo_home, home)


@pytest.fixture
def _chromium():
    try:
        browser.launch_options()
    except JobmarketError as error:
        pytest.skip(str(error))


@pytest.fixture
def broken_browser(tmp_path, monkeypatch):
    program = tmp_path / "chromium"
    program.write_text("#!/bin/sh\nexit 1\n")
    program.chmod(0o755)
    monkeypatch.setenv(browser.CHROMIUM_VARIABLE, str(program))
    return program


@pytest.mark.usefixtures("_chromium")
def test_the_report_is_printed_once_it_is_drawn(published):
    published.report.write_text(DRAWN_LATE)
    printed = exported(published, "report.pdf", "Asia/Tokyo").read_bytes()
    assert printed.startswith(b"%PDF")
    assert b"Drawn in Asia/Tokyo" in printed


@pytest.mark.usefixtures("_chromium")
def test_a_report_that_is_never_drawn_is_not_printed(published, monkeypatch):
    monkeypatch.setattr(pdf, "SECONDS_TO_DRAW", 0.5)
    published.report.write_text("<h1>Jobs</h1>")
    with pytest.raises(JobmarketError, match=r"could not print the report: .*Timeout"):
        exported(published, "report.pdf")


def test_a_missing_report_or_a_broken_browser_is_named(published, broken_browser):
    with pytest.raises(JobmarketError, match="There is no report"):
        exported(published, "report.pdf")
    published.report.write_text(DRAWN_LATE)
    with pytest.raises(JobmarketError, match=f"{broken_browser} could not print"):
        exported(published, "report.pdf")


def test_a_missing_playwright_names_the_extra(monkeypatch):
    monkeypatch.setitem(sys.modules, "playwright", None)
    with pytest.raises(JobmarketError, match=r"jobmarket\[browser\]"):
        browser.launch_options()


def test_where_chromium_is_looked_for(broken_browser, monkeypatch):
    monkeypatch.setenv(browser.CHROMIUM_VARIABLE, str(broken_browser.with_name("missing")))
    with pytest.raises(UsageError, match="not a program"):
        browser.find_chromium()
    monkeypatch.delenv(browser.CHROMIUM_VARIABLE)
    monkeypatch.setattr(browser, "USUAL_PLACES", [])
    monkeypatch.setenv("PATH", str(broken_browser.parent))
    assert browser.find_chromium() == broken_browser
    monkeypatch.setenv("PATH", "")
    with pytest.raises(JobmarketError, match="Found no Chromium"):
        browser.find_chromium()
    monkeypatch.setattr(browser, "USUAL_PLACES", [str(broken_browser)])
    assert browser.find_chromium() == broken_browser


@pytest.mark.usefixtures("broken_browser")
@pytest.mark.parametrize(("user", "sandboxed"), [(0, False), (1000, True)])
def test_only_root_goes_without_the_sandbox(monkeypatch, user, sandboxed):
    monkeypatch.setattr(os, "geteuid", lambda: user)
    assert browser.launch_options()["chromium_sandbox"] is sandboxed
