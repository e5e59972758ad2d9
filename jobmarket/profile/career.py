"""The years of technical work in a CV, and the level of its latest title."""

import re
from collections.abc import Callable, Iterator
from datetime import date
from typing import NamedTuple

from jobmarket.extraction.roles import looks_like_role, read_seniority

MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
LONGEST_TITLE_LINE = 100
_MONTH = rf"(?:\b(?:{'|'.join(MONTHS)})[a-z]*\.?,? *|\b(?:0?[1-9]|1[0-2])[/.])"
_DATE = rf"{_MONTH}?(?<!\d)(?:19|20)\d\d(?:[-/](?:0[1-9]|1[0-2]))?(?!\d)"
_NOW = r"(?:present|now|current(?:ly)?|today|date|ongoing|heute|aktuell)\b"
PERIOD = re.compile(
    rf"(?P<start>{_DATE})\s*(?:[-‐‑–—−→]+|to|until|bis)\s*(?:(?P<end>{_DATE})|{_NOW})"
    rf"|\b(?:since|seit) (?P<since>{_DATE})",
    re.IGNORECASE,
)
STATED_YEARS = re.compile(
    r"(?<![\d.])(\d{1,2}(?:\.\d)?)\+? (?:years?|yrs)['’]?(?: of| in| as)?[^.\n;]{0,80}", re.IGNORECASE
)
WORK_HEADING = re.compile(
    r"(\w+ ){0,2}(experience|employment|history)( \w+)?|work|career|berufserfahrung", re.IGNORECASE
)
OTHER_HEADING = re.compile(
    r"(\w+ )?(education|projects|certifications?|certificates|courses|training|skills|volunteering"
    r"|publications|interests|languages|ausbildung|studium)( (and )?\w+)?",
    re.IGNORECASE,
)
STUDY = re.compile(
    r"\b([BM]\.?Sc|B\.?Tech|Ph\.?D|bachelor|master'?s|master of|bootcamp|degree)\b", re.IGNORECASE
)


class Career(NamedTuple):
    years: float | None
    level: str | None


class _Job(NamedTuple):
    months: range
    # The line with the dates, and the short lines next to it.
    heading: list[str]
    text: str


def read_career(text: str, is_technical: Callable[[str], bool], today: date) -> Career:
    """Only technical jobs count, so ten years of teaching make no senior engineer."""
    dated = list(_jobs(text, today))
    if not dated:
        stated = [float(match[1]) for match in STATED_YEARS.finditer(text) if is_technical(match[0])]
        return Career(max(stated, default=None), None)
    jobs = [job for job in dated if any(map(is_technical, [*job.heading, job.text]))]
    latest = max(jobs, key=lambda job: (job.months.stop, job.months.start), default=None)
    titles = filter(looks_like_role, latest.heading if latest else [])
    months = {month for job in jobs for month in job.months}
    return Career(round(len(months) / 12, 1), next(map(read_seniority, titles), None))


def _jobs(text: str, today: date) -> Iterator[_Job]:
    for lines in _work_sections(text):
        periods = {at: period for at, line in enumerate(lines) if (period := PERIOD.search(line))}
        # A CV puts each title the same way: with the dates, or a line or two above them.
        above = min(*periods, 2) if periods else 0
        starts = [max(at - above, 0) for at in periods]
        for (at, period), start, end in zip(periods.items(), starts, [*starts[1:], len(lines)], strict=False):
            near = [PERIOD.sub("", line) for line in lines[start : max(at + 1, min(at + 2, end))]]
            heading = [line for line in near if len(line) <= LONGEST_TITLE_LINE and line[:1] not in "-•"]
            if not any(map(STUDY.search, heading)):
                yield _Job(_months(period, today), heading, "\n".join(lines[start:end]))


def _work_sections(text: str) -> list[list[str]]:
    """Those under a heading for work. If there is none, what comes before any other heading."""
    opening: list[str] = []
    sections: list[list[str]] = []
    current = opening
    for line in filter(
        None, (re.sub(r"^\* ", "- ", line.strip()).strip("#*_ ") for line in text.splitlines())
    ):
        words = " ".join(re.findall(r"\w+", line))
        if WORK_HEADING.fullmatch(words):
            sections.append(current := [])
        elif OTHER_HEADING.fullmatch(words) and not re.search(r": *\w|^[-•]", line):
            current = []
        else:
            current.append(line)
    return sections or [opening]


def _months(period: re.Match[str], today: date) -> range:
    now = today.year * 12 + today.month
    start = _month(period["start"] or period["since"])
    return range(start, min(_month(period["end"]) + 1, now) if period["end"] else now)


def _month(words: str) -> int:
    """Counted from the year 0. A year alone is taken at its middle."""
    numbers = sorted(map(int, re.findall(r"\d+", words)), reverse=True)
    named = [number for number, name in enumerate(MONTHS, start=1) if words.lower().startswith(name)]
    return numbers[0] * 12 + [*named, *numbers[1:], 7][0]
