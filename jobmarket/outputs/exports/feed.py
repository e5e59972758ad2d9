"""The newest watched jobs as an Atom feed."""

from datetime import UTC, datetime
from pathlib import Path
from typing import Any
from uuid import NAMESPACE_URL, uuid5

import duckdb
from feedgen.entry import FeedEntry
from feedgen.feed import FeedGenerator

from jobmarket.outputs.exports.marts import SIMULATED_NOTICE, is_simulated
from jobmarket.outputs.exports.text import xml_text
from jobmarket.outputs.words import counted, one_line, stated_pay, web_address

MOST_ENTRIES = 200
EXCERPT_LENGTH = 600

# An entry is named after its job's first posting, which an edit, a copy or a repost leaves as it is.
_NEWEST_JOBS = """
    with newest as (
        select jobs.* from jobs left join marks using (job_key)
        where is_watched and status = 'open' and mark is distinct from 'hidden'
        order by first_seen_at desc, opened_at desc, job_key limit $most
    ),
    firsts as (
        select job_key, first(posting_key order by first_seen_at, posting_key) as first_posting_key
        from postings semi join newest using (job_key) group by job_key
    )
    select newest.*, first_posting_key, postings.description
    from newest
    inner join firsts using (job_key)
    inner join postings using (posting_key)
    order by newest.first_seen_at desc, opened_at desc, newest.job_key
"""


def write_feed(published: duckdb.DuckDBPyConnection, path: Path) -> str:
    simulated = is_simulated(published)
    [(as_of,)] = published.sql("select as_of from about").fetchall()
    feed = FeedGenerator()
    feed.id(_permanent_id("simulated-feed" if simulated else "feed"))
    feed.title("jobmarket: watched jobs" + (" (simulated)" if simulated else ""))
    feed.subtitle(SIMULATED_NOTICE if simulated else "The newest open jobs that fit your watch.")
    feed.author(name="jobmarket")
    feed.updated(as_of.replace(tzinfo=UTC) if as_of else datetime.now(UTC))
    result = published.execute(_NEWEST_JOBS, {"most": MOST_ENTRIES})
    names = [column[0] for column in result.description]
    jobs = [dict(zip(names, row, strict=True)) for row in result.fetchall()]
    for job in jobs:
        feed.add_entry(_entry(job, simulated), order="append")
    path.write_bytes(feed.atom_str(pretty=True))
    return counted(len(jobs), "watched job")


def _permanent_id(name: str) -> str:
    return uuid5(NAMESPACE_URL, f"jobmarket:{name}").urn


def _entry(job: dict[str, Any], simulated: bool) -> FeedEntry:
    entry = FeedEntry()
    entry.id(_permanent_id(f"job:{job['first_posting_key']}"))
    title = " at ".join(filter(None, [job["title"] or "A job", job["company"]]))
    entry.title(("[Simulated] " if simulated else "") + (xml_text(title) or "A job"))
    entry.published(job["opened_at"].replace(tzinfo=UTC))
    entry.updated(job["first_seen_at"].replace(tzinfo=UTC))
    if address := web_address(xml_text(job["url"] or "")):
        entry.link(href=address, rel="alternate")
    entry.content(xml_text(_body(job)), type="text")
    return entry


def _body(job: dict[str, Any]) -> str:
    facts = {
        "Place": "; ".join(job["locations"] or []),
        "Work mode": job["work_mode"],
        "Pay": stated_pay(job),
        "Skills": ", ".join(job["skills"] or []),
        "Source": job["source_title"],
    }
    excerpt = one_line(job["description"], EXCERPT_LENGTH)
    # Full stops, since many readers run the lines of plain text together.
    return "\n".join([*(f"{name}: {fact}." for name, fact in facts.items() if fact), "", excerpt]).strip()
