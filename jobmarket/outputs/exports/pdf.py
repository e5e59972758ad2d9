"""Printing the report through the user's Chromium."""

from pathlib import Path

from jobmarket.errors import JobmarketError
from jobmarket.http.browser import launch_options
from jobmarket.outputs.exports.marts import SIMULATED_NOTICE

SECONDS_TO_DRAW = 90
# The page is handed over under this name, since a Chromium from Snap cannot read hidden folders.
_PAGE_ADDRESS = "https://report.invalid/"
_NO_NETWORK = "--host-resolver-rules=MAP * ~NOTFOUND"
_FOOTER = """<div style="font: 8px sans-serif; color: #555; width: 100%; text-align: center">
    {notice} <span class="pageNumber"></span> / <span class="totalPages"></span></div>"""


def write_pdf(report: Path, path: Path, timezone: str, *, simulated: bool) -> str:
    if not report.exists():
        raise JobmarketError(f"There is no report at {report} yet. `jobmarket run` makes it.")
    options = launch_options(_NO_NETWORK)
    # Only now, as `launch_options` has explained a missing Playwright.
    from playwright.sync_api import Error, sync_playwright

    html = report.read_bytes()
    try:
        with sync_playwright() as playwright, playwright.chromium.launch(**options) as browser:
            # Charts are drawn to the window's width, so it is that of the paper within its margins.
            page = browser.new_page(timezone_id=timezone, viewport={"width": 718, "height": 1000})
            page.set_default_timeout(SECONDS_TO_DRAW * 1000)
            page.emulate_media(media="print", color_scheme="light")
            page.route(
                _PAGE_ADDRESS, lambda route: route.fulfill(body=html, content_type="text/html; charset=utf-8")
            )
            page.goto(_PAGE_ADDRESS)
            page.wait_for_selector("html[data-ready=true]", state="attached")
            printed = page.pdf(
                format="A4",
                prefer_css_page_size=True,
                margin={"top": "12mm", "bottom": "14mm", "left": "10mm", "right": "10mm"},
                print_background=True,
                display_header_footer=True,
                header_template="<span></span>",
                footer_template=_FOOTER.format(notice=SIMULATED_NOTICE if simulated else ""),
                outline=True,
                tagged=True,
            )
    except Error as error:
        cause = error.message.partition("\n")[0]
        if "sandbox" in error.message.lower() and options["chromium_sandbox"]:
            cause += ". Its sandbox may not be allowed here; your system's own Chromium package sets that up."
        raise JobmarketError(f"{options['executable_path']} could not print the report: {cause}") from error
    path.write_bytes(printed)
    return "the report"
