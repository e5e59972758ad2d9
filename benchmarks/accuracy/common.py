"""What the scorers share."""

import gzip
import json
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any


@dataclass(frozen=True)
class Score:
    measure: str
    hits: int
    total: int
    # As a share. With `at_most`, the hits are mistakes.
    target: float | None = None
    at_most: bool = False
    # JobSpy's hits on the same rows, where it has the function and is installed.
    peer_hits: int | None = None
    # One line for each miss and each row that was set aside.
    details: list[str] = field(default_factory=list)


def read_lines(path: Path) -> list[dict[str, Any]]:
    with gzip.open(path, "rt", encoding="utf-8") as lines:
        return [json.loads(line) for line in lines]
