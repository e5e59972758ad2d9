"""Company and role of Hacker News posts, against two model-labelled samples.

The rules were adjusted after reading the misses of both, so neither is unseen: see docs/reading.md.
A label's roles come from the header, else from the body. An empty company means that none is named.
"""

import csv
import gzip
import json
import re
from dataclasses import replace
from pathlib import Path
from typing import Any

from benchmarks.accuracy.common import Score
from jobmarket.extraction.headers import Header, read_header
from jobmarket.extraction.roles import DATA_ROLES, RoleReader
from jobmarket.extraction.text import plain_text

_TARGET_LABELS = Path(__file__).with_name("hackernews_target_labels.csv")
_DEVELOPMENT_LABELS = Path(__file__).with_name("hackernews_development_labels.csv")
_LABELLED_ROLES = {*DATA_ROLES, "software", "product", "design", "sales", "marketing"}
_LEGAL_SUFFIX = re.compile(r"(?:[ ,]+(?:inc|llc|ltd|limited|gmbh|corp|co|plc|ag|ab|bv|sa|pvt)\.?)+$")
_SHORTENED_LINK = re.compile(r'<a href="([^"]*)"[^>]*>[^<]*\.\.\.</a>')


def score(corpus: Path) -> list[Score]:
    with gzip.open(corpus / "day" / "hackernews" / "items.json.gz", "rt", encoding="utf-8") as file:
        items = {item["id"]: item for item in json.load(file) if item}
    tuned = _score_sample(items, _DEVELOPMENT_LABELS)[0]
    return [
        *_score_sample(items, _TARGET_LABELS),
        replace(tuned, measure=f"{tuned.measure}, development sample (tuned)", target=None),
    ]


def _score_sample(items: dict[int, dict[str, Any]], path: Path) -> list[Score]:
    with path.open(encoding="utf-8", newline="") as file:
        labels = list(csv.DictReader(file))

    reader = RoleReader()
    both = companies = roles = whole_sets = 0
    misses = []
    for label in labels:
        header = _read(items[int(label["id"])])
        found = [
            _as_labelled(role)
            for title in header.titles_for_roles
            for role in reader.roles(title) or ["other"]
        ]
        wanted = set(label["roles"].split())
        company_is_right = _folded(header.company or "") == _folded(label["company"])
        role_is_right = _role_is_right(found, wanted)
        companies += company_is_right
        roles += role_is_right
        whole_sets += set(found) == wanted
        both += company_is_right and role_is_right
        if not (company_is_right and role_is_right):
            misses.append(
                f"{label['id']}: read {header.company!r} {list(dict.fromkeys(found))},"
                f" labelled {label['company']!r} {sorted(wanted)}"
            )
    return [
        Score("Hacker News: company and role", both, len(labels), target=0.9, details=misses),
        Score("Hacker News: company", companies, len(labels)),
        Score("Hacker News: role", roles, len(labels)),
        Score("Hacker News: whole set of roles", whole_sets, len(labels)),
    ]


def _read(item: dict[str, Any]) -> Header:
    """With the title and description that the staging model makes."""
    description = plain_text(_SHORTENED_LINK.sub(r"\1", item.get("text", "")))
    title = item.get("title") or description.partition("\n")[0][:300]
    return read_header(title, description or None, is_story=item["type"] == "job")


def _as_labelled(role: str) -> str:
    if role == "security":
        return "software"
    return role if role in _LABELLED_ROLES else "other"


def _folded(company: str) -> str:
    return re.sub(r"[\W_]", "", _LEGAL_SUFFIX.sub("", company.casefold()))


def _role_is_right(found: list[str], wanted: set[str]) -> bool:
    """The first role is a labelled one, and the data roles are exactly the labelled ones."""
    if not found:
        return not wanted
    return found[0] in wanted and set(found) & set(DATA_ROLES) == wanted & set(DATA_ROLES)
