"""Finding the user's own Chromium, and the options that Playwright starts it with."""

import os
import shutil
from importlib.util import find_spec
from pathlib import Path
from typing import TypedDict

from jobmarket.errors import JobmarketError, UsageError

CHROMIUM_VARIABLE = "JOBMARKET_CHROMIUM"

COMMANDS = ["chromium", "chromium-browser", "google-chrome", "google-chrome-stable", "chrome", "msedge"]
# For macOS and Windows, and for cron, whose PATH is short.
USUAL_PLACES = [
    "/usr/bin/chromium",
    "/snap/bin/chromium",
    "/opt/google/chrome/chrome",
    "/opt/microsoft/msedge/msedge",
    "/Applications/Chromium.app/Contents/MacOS/Chromium",
    "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
    "/Applications/Microsoft Edge.app/Contents/MacOS/Microsoft Edge",
    "~/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
    "~/AppData/Local/Google/Chrome/Application/chrome.exe",
    "C:/Program Files/Google/Chrome/Application/chrome.exe",
    "C:/Program Files (x86)/Microsoft/Edge/Application/msedge.exe",
]
# Against the browser's own traffic: updates, sync, pings and crash reports.
QUIET_FLAGS = [
    "--disable-background-networking",
    "--disable-breakpad",
    "--disable-component-update",
    "--disable-default-apps",
    "--disable-domain-reliability",
    "--disable-sync",
    "--metrics-recording-only",
    "--no-first-run",
    "--no-pings",
]


class LaunchOptions(TypedDict):
    executable_path: Path
    args: list[str]
    chromium_sandbox: bool


def find_chromium() -> Path:
    if chosen := os.environ.get(CHROMIUM_VARIABLE):
        if found := _program(chosen):
            return found
        raise UsageError(f"{CHROMIUM_VARIABLE} is {chosen}, which is not a program.")
    for candidate in [*COMMANDS, *USUAL_PLACES]:
        if found := _program(candidate):
            return found
    raise JobmarketError(
        f"Found no Chromium, Chrome or Edge. Install one, or set {CHROMIUM_VARIABLE} to its path."
    )


def launch_options(*flags: str) -> LaunchOptions:
    """For `chromium.launch(**options)`, sync or async. Call it before importing Playwright."""
    if find_spec("playwright") is None:
        raise JobmarketError("Driving a browser needs Playwright: install jobmarket[browser].")
    # Playwright leaves the sandbox off unless asked. Chromium refuses to start with it as root.
    is_root = hasattr(os, "geteuid") and os.geteuid() == 0
    return LaunchOptions(
        executable_path=find_chromium(), args=[*QUIET_FLAGS, *flags], chromium_sandbox=not is_root
    )


def _program(name: str) -> Path | None:
    # Unlike Path's, this expanduser does not raise for a user with no home.
    found = shutil.which(os.path.expanduser(name))  # noqa: PTH111
    return Path(found) if found else None
