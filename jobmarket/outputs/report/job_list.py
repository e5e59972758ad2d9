"""The jobs that the page carries, within a budget, each with its facts, copies and timeline."""

from collections import defaultdict
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path
from typing import Any

import msgspec

from jobmarket.outputs.report.formats import count, in_words, money, shorten, web_link
from jobmarket.outputs.report.market import Market, Row

MOST_JOBS = 5000
MOST_BYTES = 6_000_000
MOST_COPIES = 8
MOST_EVENTS = 12
MOST_SKILLS = 20

Job = dict[str, Any]


@dataclass(frozen=True)
class JobList:
    # In order of importance. Keys with nothing to say are left out, to keep the page small.
    jobs: list[Job]
    left_out: int
    hidden: int


def script_json(value: object) -> str:
    """JSON that cannot end the script element that holds it."""
    return msgspec.json.encode(value).decode().replace("<", "\\u003c")


def read_jobs(market: Market) -> JobList:
    rows = market.rows(_sql("jobs"), market.related_roles, market.new_since, MOST_JOBS)
    copies = _grouped(market.rows(_sql("copies"), [row["job_key"] for row in rows], MOST_COPIES), "job_key")
    shown = [row["posting_key"] for row in rows]
    events = _grouped(market.rows(_sql("events"), shown, MOST_EVENTS), "posting_key")
    jobs, spent = [], 0
    for row in rows:
        job = _job(market, row, copies[row["job_key"]], events[row["posting_key"]])
        spent += len(script_json(job).encode())
        if spent > MOST_BYTES:
            break
        jobs.append(job)
    (totals,) = market.rows(
        "select count(*) as jobs, count(*) filter (mark = 'hidden') as hidden "
        "from jobs left join marks using (job_key)"
    )
    return JobList(jobs, totals["jobs"] - totals["hidden"] - len(jobs), totals["hidden"])


def _sql(name: str) -> str:
    return (Path(__file__).parent / "queries" / f"{name}.sql").read_text(encoding="utf-8")


def _grouped(rows: list[Row], key: str) -> defaultdict[str, list[Row]]:
    groups = defaultdict(list)
    for row in rows:
        groups[row[key]].append(row)
    return groups


def _job(market: Market, row: Row, copies: list[Row], events: list[Row]) -> Job:
    others = [copy for copy in copies if copy["posting_key"] != row["posting_key"]]
    return _without_blanks(
        key=shorten(row["posting_key"], 300),
        title=shorten(row["title"], 140) or "Untitled",
        company=shorten(row["company"], 60),
        url=web_link(row["url"]),
        source=row["source_title"],
        status=row["status"],
        group=row["job_group"],
        mark=row["mark"],
        isNew=row["is_new"],
        isFavourite=row["is_favourite"],
        roles=[market.label(role) for role in row["roles"] or []],
        level=in_words(row["seniority"] or ""),
        mode=in_words(row["work_mode"] or ""),
        type=in_words(row["employment_type"] or ""),
        place=_place(row),
        countries=row["open_to"],
        isWorldwide=row["is_worldwide"],
        visa={True: "Sponsored", False: "Not sponsored"}.get(row["offers_visa"]),
        skills=row["skills"][:MOST_SKILLS],
        pay=_yearly_pay(market, row),
        statedPay=_stated_pay(market, row),
        payRank=row["annual_max"] or row["annual_min"],
        posted=_seconds(market, row["opened_at"]),
        age=_age(market, row),
        chance=row["chance_open_in_7_days"],
        chanceBasis=row["chance_open_in_7_days"] is not None and market.label(row["chance_basis"]),
        reposts=row["repost_count"],
        reopenings=next((c["reopening_count"] for c in copies if c["posting_key"] == row["posting_key"]), 0),
        isRedated=row["is_redated"],
        hasChangedPay=row["has_changed_pay"] or any(event["event"] == "pay_changed" for event in events),
        copies=[
            [copy["source_title"], shorten(copy["location"], 60), copy["status"], web_link(copy["url"])]
            for copy in others
        ],
        copiesLeftOut=_left_out(row["posting_count"] - 1 - len(others), "more copy", "more copies"),
        events=[
            [_seconds(market, event["happened_at"]), event["event"], shorten(event["detail"], 200)]
            for event in events
        ],
        eventsLeftOut=_left_out(events[0]["events"] - len(events) if events else 0, "earlier event"),
    )


def _without_blanks(**fields: Any) -> Job:
    return {name: value for name, value in fields.items() if value or (value == 0 and value is not False)}


def _left_out(number: int, noun: str, plural: str = "") -> str:
    return f"{count(number, noun, plural)} not shown." if number > 0 else ""


def _seconds(market: Market, moment: datetime) -> int:
    return int(market.local(moment).timestamp())


def _place(row: Row) -> str:
    """With the work mode, unless the place already says it."""
    place = shorten("; ".join(filter(None, row["locations"] or [])), 100)
    mode = row["work_mode"] or ""
    is_said = mode in place.lower().replace("-", "")
    return " · ".join(filter(None, [place, "" if is_said else in_words(mode)]))


def _age(market: Market, row: Row) -> int:
    """Whole days from the job's earliest date to its closure, or to now."""
    return max(0, int(((row["closed_at"] or market.as_of) - row["opened_at"]).days))


def _span(low: str | None, high: str | None) -> str:
    if low and high:
        return low if low == high else f"{low}–{high}"
    return f"from {low}" if low else f"up to {high}" if high else ""


def _yearly_pay(market: Market, row: Row) -> str:
    low, high = (row[end] and money(row[end], market.currency) for end in ("annual_min", "annual_max"))
    return (span := _span(low, high)) and span + (" OTE" if row["salary_is_ote"] else "")


def _stated_pay(market: Market, row: Row) -> str:
    """The employer's own figures, where the yearly ones are converted from them."""
    if (row["salary_currency"], row["salary_period"]) == (market.currency, "year"):
        return ""
    low, high = (row[end] and f"{row[end]:,.2f}".removesuffix(".00") for end in ("salary_min", "salary_max"))
    period = row["salary_period"] and f"per {row['salary_period']}"
    return (span := _span(low, high)) and shorten(
        " ".join(filter(None, [span, row["salary_currency"], period]))
    )
