"""Made-up answers in the services' own formats."""

import json
from datetime import UTC, datetime, timedelta

from jobmarket.archive import Archive
from jobmarket.ingest.recordings import archive_answers
from jobmarket.sources import SOURCES, read_recorded

START = datetime(2026, 3, 1, 6, tzinfo=UTC)


def at(day):
    """As the warehouse gives it: UTC, without a zone."""
    return (START + timedelta(days=day)).replace(tzinfo=None)


def greenhouse_job(number, **fields):
    return {
        "id": number,
        "title": f"Data Engineer {number}",
        "company_name": "Northwind",
        "absolute_url": f"https://jobs.example/{number}",
        "location": {"name": "Austin, TX"},
        "first_published": "2026-02-20T00:00:00Z",
        "content": "&lt;p&gt;You write SQL.&lt;/p&gt;",
    } | fields


def greenhouse(jobs, total=None):
    jobs = [greenhouse_job(job) if isinstance(job, int) else job for job in jobs]
    return {"jobs": jobs, "meta": {"total": len(jobs) if total is None else total}}


def remoteok(numbers, posted_day=-1):
    """The higher the number, the newer the posting."""
    jobs = [
        {
            "id": str(number),
            "epoch": int((START + timedelta(days=posted_day)).timestamp()) + number,
            "position": f"Role {number}",
            "company": "Contoso",
            "url": f"https://remoteok.example/{number}",
            "description": "<p>Work.</p>",
        }
        for number in numbers
    ]
    return [{"legal": "Link back."}, *jobs]


def thread(number, comments, posted_day):
    time = int((START + timedelta(days=posted_day)).timestamp())
    children = [
        {"id": id_, "type": "comment", "text": text, "author": "a", "created_at_i": time, "parent_id": number}
        for id_, text in comments.items()
    ]
    return {"id": number, "type": "story", "title": "Ask HN: Who is hiring?", "children": children}


def archive_of(folder, fetches):
    """Archive (source, board, day, body) rows through the real parsers."""
    archive = Archive(folder)
    archive_answers(
        archive,
        (
            (
                source,
                board,
                START + timedelta(days=day),
                read_recorded(
                    SOURCES[source], body if isinstance(body, bytes) else json.dumps(body).encode()
                ),
            )
            for source, board, day, body in fetches
        ),
    )
    return archive
