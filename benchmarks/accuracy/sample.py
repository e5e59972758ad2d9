"""The postings and titles that are labelled, and how the unseen ones are drawn."""

import gzip
import hashlib
import html
import json
import re
from collections import Counter
from collections.abc import Collection, Iterator
from pathlib import Path
from typing import Any, NamedTuple

from benchmarks.accuracy.common import read_lines
from jobmarket.extraction.facts import Content
from jobmarket.extraction.text import mend_encoding, plain_text

# Each source's count, and how many of those may hold a word about visas. Remote OK fills what is left.
_UNSEEN_POSTINGS = {"boards": (75, 25), "himalayas": (12, 12), "hackernews": (50, 30), "remoteok": (150, 0)}
_POSTINGS = 150
_TITLES = 200
_BUILDER = re.compile(r"engineer|develop|etl", re.IGNORECASE)
_MOST_OF_ONE_EMPLOYER = 3
_VISA_WORD = re.compile(r"\bvis(?:as?|um)\b|sponsorship|immigration|citizen", re.IGNORECASE)


class Posting(NamedTuple):
    id: str
    employer: str
    content: Content


def digest(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()[:10]


def all_titles(corpus: Path) -> dict[str, str]:
    with gzip.open(corpus / "samples" / "titles.txt.gz", "rt", encoding="utf-8") as lines:
        return {digest(title): title for title in map(str.strip, lines)}


def draw_titles(corpus: Path, used: Collection[str]) -> list[str]:
    """By hash, engineers and developers first: the watched roles and their near misses are among them."""
    titles = all_titles(corpus)
    return sorted(titles.keys() - used, key=lambda key: (not _BUILDER.search(titles[key]), key))[:_TITLES]


def draw_postings(corpus: Path, used: Collection[str]) -> list[Posting]:
    """By hash, from employers that have no used posting, since an employer repeats its wording."""
    pool = sorted(all_postings(corpus), key=lambda posting: digest(posting.id))
    employers = Counter({each.employer: _MOST_OF_ONE_EMPLOYER for each in pool if each.id in used})
    drawn: list[Posting] = []
    for source, (count, on_visas) in _UNSEEN_POSTINGS.items():
        first = len(drawn)
        for wants_visa, limit in ((True, on_visas), (False, count)):
            for posting in (each for each in pool if each.content.source == source and each.content.title):
                if (
                    len(drawn) - first < limit
                    and employers[posting.employer] < _MOST_OF_ONE_EMPLOYER
                    and bool(_VISA_WORD.search(posting.content.description or "")) == wants_visa
                ):
                    drawn.append(posting)
                    employers[posting.employer] += 1
    return drawn[:_POSTINGS]


def _load(path: Path) -> Any:
    return json.loads(gzip.decompress(path.read_bytes()))


def _posting(source: str, key: object, employer: str, **fields: Any) -> Posting:
    return Posting(
        f"{source}:{digest(str(key))}", re.sub(r"\W", "", employer.lower()), Content(source, **fields)
    )


def all_postings(corpus: Path) -> Iterator[Posting]:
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
    for job in _load(corpus / "samples" / "himalayas" / "100-jobs.json.gz"):
        yield _posting(
            "himalayas",
            job["guid"],
            job["companyName"],
            title=job["title"],
            location=" | ".join(job["locationRestrictions"]),
            workplace_type="remote",
            description=plain_text(job["description"]),
        )
