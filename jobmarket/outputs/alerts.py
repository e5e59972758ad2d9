"""Telling each address of a fault once when it starts and once when it ends."""

import json
import re
from collections.abc import Container, Iterable, Sequence

from pydantic import SecretStr

from jobmarket.errors import Fault
from jobmarket.files import write_whole
from jobmarket.home import Home
from jobmarket.outputs.messages import address_id, send
from jobmarket.progress import progress
from jobmarket.sources.rss.addresses import concealed

LINES_PER_PART = 15
CHARACTERS_PER_LINE = 300


def announce(home: Home, urls: Sequence[SecretStr], faults: Iterable[Fault], judged: Container[str]) -> str:
    """Send what has changed since the last delivery, and say what was done. Only what is `judged` can end."""
    if not urls:
        return "No alert addresses are set."
    path, current = home.announced_faults, {fault.subject: fault for fault in faults}
    told: dict[str, list[str]] = json.loads(path.read_bytes()) if path.exists() else {}
    outcome = "No fault has started or ended."
    for number, url in enumerate(urls, 1):
        known = list(map(_without_feeds_path, told.get(address_id(url), [])))
        started = [fault for subject, fault in current.items() if subject not in known]
        ended = [
            subject
            for subject in known
            if subject.partition(" (")[0] in judged
            and not any(subject in (other, other.partition(" (")[0]) for other in current)
        ]
        if not (started or ended):
            continue
        if send(url, *_compose(started, ended)):
            told[address_id(url)] = sorted({*known, *current} - set(ended))
            write_whole(path, json.dumps(told).encode())
            outcome = f"Sent an alert: {len(started)} started, {len(ended)} ended."
        else:
            outcome = f"Address {number} of alerts.urls did not take the alert. It will be tried again."
            progress.warning(outcome)
    return outcome


def _without_feeds_path(subject: str) -> str:
    """A fault may have been told when its feed was still named by its path, which can hold a token."""
    found = re.fullmatch(r"(rss_\w+) \((.+)\)", subject)
    return f"{found[1]} ({concealed(found[2])})" if found else subject


def _compose(started: list[Fault], ended: list[str]) -> tuple[str, str]:
    parts = {
        "failing": [f"{'Warning' if f.only_warns else 'Failed'}: {f.subject}: {f.message}" for f in started],
        "recovered": [f"Recovered: {subject}" for subject in ended],
    }
    title = "jobmarket: " + ", ".join(f"{len(lines)} {name}" for name, lines in parts.items() if lines)
    body = []
    for lines in parts.values():
        body += [" ".join(line.split())[:CHARACTERS_PER_LINE] for line in lines[:LINES_PER_PART]]
        if len(lines) > LINES_PER_PART:
            body.append(f"... and {len(lines) - LINES_PER_PART} more. See `jobmarket status`.")
    return title, "\n".join(body)
