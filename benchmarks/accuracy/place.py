"""Scores the country read from a location string alone against the employer's own country field."""

from pathlib import Path

from benchmarks.accuracy.common import Score, read_lines
from jobmarket.extraction.place import read_place, resolve_countries

# Line numbers, from 1. Chosen by reading each string, whatever the extractor makes of it.
_SET_ASIDE = {
    "names no place": (16, 60, 145, 161, 302, 323, 332, 488, 490),
    "names only a time zone": (71, 303, 312, 319),
    "names only a region": (124, 126, 130, 134, 135, 136, 191, 238, 305, 307, 313, 314, 321, 331, 348),
}
_REASONS = {row: reason for reason, rows in _SET_ASIDE.items() for row in rows}


def score(corpus: Path) -> list[Score]:
    total = among = first = 0
    misses, not_first, set_aside = [], [], []
    for number, row in enumerate(read_lines(corpus / "labels" / "location.jsonl.gz"), 1):
        summary = f"row {number}: {row['location']!r}, labelled {row['country']!r}"
        if number in _REASONS:
            set_aside.append(f"set aside, {_REASONS[number]}: {summary}")
            continue
        # Some labels are in ISO's inverted form, with a qualifier after a comma.
        labelled = resolve_countries(row["country"]) or resolve_countries(row["country"].split(",")[0])
        countries = read_place(location=row["location"]).countries
        outcome = f"{summary}, read as {' '.join(countries) or 'nothing'}"
        total += 1
        if len(labelled) != 1 or labelled[0] not in countries:
            misses.append(outcome)
            continue
        among += 1
        if labelled[0] == countries[0]:
            first += 1
        else:
            not_first.append(outcome)
    return [
        Score("Country: the label is among those read", among, total, 0.97, details=misses + set_aside),
        Score("Country: the label is the first one read", first, total, details=misses + not_first),
    ]
