"""Pay read from the prose alone, against the employer's own pay fields."""

import json
import os
import subprocess
from pathlib import Path
from typing import Any

from benchmarks.accuracy.common import Score, read_lines
from jobmarket.extraction.pay import Pay, read_pay
from jobmarket.extraction.place import read_place

Reading = tuple[float | None, float | None, str | None, str | None]

# Model-labelled: a model read each find in the rows without `bounds_in_text`, and these were not pay.
# After a change to the rules, read the finds in this score's details again.
FINDS_READ = 38
NOT_PAY: frozenset[str] = frozenset()

# JobSpy's only reader of pay in prose. It runs it for searches in the US; here it gets every row.
_JOBSPY = """
import json, sys
from jobspy.linkedin import LinkedIn
periods = {"hourly": "hour", "daily": "day", "weekly": "week", "monthly": "month", "yearly": "year"}
found = [LinkedIn._guess_salary(text) for text in json.load(sys.stdin)]
print(json.dumps([
    [pay.min_amount, pay.max_amount, pay.currency, pay.interval and periods[pay.interval.value]]
    for pay in found
]))
"""


def score(corpus: Path) -> list[Score]:
    rows = read_lines(corpus / "labels" / "salary.jsonl.gz")
    stated = [row for row in rows if row["bounds_in_text"]]
    others = [row for row in rows if not row["bounds_in_text"]]
    return [_score_bounds(stated), _score_false_finds(others)]


def _score_bounds(rows: list[dict[str, Any]]) -> Score:
    misses = [
        f"{row['id']}: labelled {_label(row)}, read {pay and pay[:4]}"
        for row, pay in zip(rows, map(_read, rows), strict=True)
        if not pay or pay[:4] != _label(row)
    ]
    return Score(
        "Pay: bounds, currency and period all right",
        len(rows) - len(misses),
        len(rows),
        target=0.93,
        peer_hits=_jobspy_hits(rows),
        details=misses,
    )


def _score_false_finds(rows: list[dict[str, Any]]) -> Score:
    finds = {row["id"]: pay for row in rows if (pay := _read(row))}
    return Score(
        "Pay: other rows given a figure that isn't pay (model-labelled)",
        len(NOT_PAY & finds.keys()),
        len(rows),
        target=0.01,
        at_most=True,
        details=[
            f"{len(finds)} finds now; {FINDS_READ} were read for the labels",
            *(f"{key}: {'not pay' if key in NOT_PAY else 'found'} {pay.words}" for key, pay in finds.items()),
        ],
    )


def _text(row: dict[str, Any]) -> str:
    """In the form that `plain_text` gives."""
    lines = f"{row['title']}\n{row['description']}".split("\n")
    return "\n".join(filter(None, (" ".join(line.split()) for line in lines)))


def _read(row: dict[str, Any]) -> Pay | None:
    return read_pay(None, _text(row), read_place(location=row["location"]).countries)


def _label(row: dict[str, Any]) -> Reading:
    return row["min"], row["max"], row["currency"], row["interval"].removeprefix("1 ").lower()


def _jobspy_hits(rows: list[dict[str, Any]]) -> int | None:
    interpreter = os.environ.get("JOBSPY_PYTHON")
    if not interpreter:
        return None
    texts = json.dumps([_text(row) for row in rows])
    answer = subprocess.run(
        [interpreter, "-c", _JOBSPY], input=texts, stdout=subprocess.PIPE, text=True, check=True
    )
    return sum(
        tuple(found) == _label(row) for row, found in zip(rows, json.loads(answer.stdout), strict=True)
    )
