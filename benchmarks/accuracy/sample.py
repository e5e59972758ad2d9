"""The postings and titles that are labelled, drawn and halved by hashes alone."""

import gzip
import hashlib
import html
import json
import re
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

from benchmarks.accuracy.common import read_lines
from jobmarket.extraction.facts import Content
from jobmarket.extraction.text import mend_encoding, plain_text

HALVES = ("tuning", "held_out")
_POSTINGS_IN_A_HALF = {"boards": 100, "hackernews": 25, "arbeitnow": 15, "remoteok": 10}
_TITLES_IN_A_HALF = 200
_MOST_OF_ONE_EMPLOYER = 3
_VISA_WORD = re.compile(r"\bvis(?:as?|um)\b|sponsorship|immigration|citizen", re.IGNORECASE)
_SPONSORING = re.compile(r"visa sponsor|sponsor\w* visa", re.IGNORECASE)


class Posting(NamedTuple):
    id: str
    employer: str
    content: Content


def digest(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()[:10]


def _half(text: str) -> str:
    return HALVES[int(digest(text), 16) % 2]


def draw_titles(corpus: Path, half: str) -> dict[str, str]:
    with gzip.open(corpus / "samples" / "titles.txt.gz", "rt", encoding="utf-8") as lines:
        titles = {digest(title): title for title in map(str.strip, lines) if _half(title) == half}
    return dict(sorted(titles.items())[:_TITLES_IN_A_HALF])


def draw_postings(corpus: Path, half: str) -> list[Posting]:
    """An employer is in one half only. Up to a third of each source's postings hold a word about visas."""
    drawn: list[Posting] = []
    employers: Counter[str] = Counter()
    pool = sorted(
        (each for each in _pool(corpus) if _half(each.employer) == half), key=lambda p: digest(p.id)
    )
    for source, count in _POSTINGS_IN_A_HALF.items():
        first = len(drawn)
        for wants_visa, limit in ((True, count // 3), (False, count)):
            for posting in (each for each in pool if each.content.source == source):
                if (
                    len(drawn) - first < limit
                    and employers[posting.employer] < _MOST_OF_ONE_EMPLOYER
                    and bool(_VISA_WORD.search(posting.content.description or "")) == wants_visa
                ):
                    drawn.append(posting)
                    employers[posting.employer] += 1
    # A source that runs short is made up for with postings that speak of sponsoring.
    drawn = [posting for posting in drawn if posting.content.title]
    for posting in pool:
        is_free = posting not in drawn and employers[posting.employer] < _MOST_OF_ONE_EMPLOYER
        if is_free and _SPONSORING.search(posting.content.description or ""):
            drawn.append(posting)
            employers[posting.employer] += 1
    return drawn[: sum(_POSTINGS_IN_A_HALF.values())]


def _load(path: Path) -> Any:
    return json.loads(gzip.decompress(path.read_bytes()))


def _posting(source: str, key: object, employer: str, **fields: Any) -> Posting:
    return Posting(
        f"{source}:{digest(str(key))}", re.sub(r"\W", "", employer.lower()), Content(source, **fields)
    )


def _pool(corpus: Path) -> Iterator[Posting]:
    for row in read_lines(corpus / "labels" / "salary.jsonl.gz"):
        text = "\n".join(filter(None, (" ".join(line.split()) for line in row["description"].split("\n"))))
        yield _posting(
            "boards", row["id"], row["board"], title=row["title"], location=row["location"], description=text
        )
    for item in _load(corpus / "day" / "hackernews" / "items.json.gz"):
        text = plain_text((item or {}).get("text", ""))
        header = text.partition("\n")[0][:300]
        if "|" in header and item["type"] == "comment":
            employer = re.split(r"[|(]", header)[0]
            yield _posting(
                "hackernews", item["id"], employer, title=header, description=text, is_comment=True
            )
    for job in _load(corpus / "samples" / "arbeitnow" / "page1.json.gz")["data"]:
        markup = job["description"]
        yield _posting(
            "arbeitnow",
            job["slug"],
            job["company_name"],
            title=job["title"],
            location=job["location"],
            description=plain_text(html.unescape(markup) if markup.startswith("&lt;") else markup),
        )
    for job in _load(corpus / "day" / "remoteok" / "all.json.gz")[1:]:
        yield _posting(
            "remoteok",
            job["id"],
            job["company"],
            title=job["position"],
            location=job["location"],
            workplace_type="remote",
            description=plain_text(mend_encoding(job["description"])),
        )
