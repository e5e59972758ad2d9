"""What extraction costs, against the least that any reader must do."""

import gzip
import html
import json
import time
from pathlib import Path

from selectolax.lexbor import LexborHTMLParser

from jobmarket.extraction.facts import Content, PostingReader
from jobmarket.extraction.text import plain_text

TARGET_RATIO = 5
POSTINGS_PER_TURN = 20


def cost_ratio(corpus: Path) -> float:
    """Each posting is read once, so no cache has seen it. The two take turns, so noise falls on both."""
    jobs = [
        job
        for path in (corpus / "day" / "greenhouse").iterdir()
        for job in json.loads(gzip.decompress(path.read_bytes()))["jobs"]
    ]
    contents = [
        Content(
            "greenhouse",
            job["title"],
            job["company_name"],
            job["location"]["name"],
            description=plain_text(html.unescape(job["content"])),
        )
        for job in jobs
    ]
    reader = PostingReader({}, {})
    # Loads the vocabularies, which a run pays for once.
    reader.read(
        Content("greenhouse", "Data Engineer", None, "Lisbon", description="Remote. SQL. $90,000 a year.")
    )
    baseline = extraction = 0.0
    for start in range(0, len(jobs), POSTINGS_PER_TURN):
        turn = slice(start, start + POSTINGS_PER_TURN)
        began = time.process_time()
        for job in jobs[turn]:
            LexborHTMLParser(html.unescape(job["content"])).text()
        halfway = time.process_time()
        for content in contents[turn]:
            reader.read(content)
        baseline, extraction = baseline + halfway - began, extraction + time.process_time() - halfway
    return extraction / baseline
