"""The company boards that public lists know of. `CREDITS.md` names the lists."""

import csv
import gzip
from collections import defaultdict
from functools import cache
from importlib.resources import files
from typing import NamedTuple

# Services whose boards belong in another list of a source's settings than `boards`.
_OTHER_LISTS = {"lever_eu": ("lever", "eu_boards")}


class Entry(NamedTuple):
    source: str
    # The list of the source's settings that it would stand in, and what would stand there.
    setting: str
    text: str
    company: str
    # How many public lists name it. The more do, the likelier it is alive.
    lists: int


def entries(source: str) -> list[Entry]:
    """The best known first."""
    return _by_source().get(source, [])


@cache
def _by_source() -> dict[str, list[Entry]]:
    text = gzip.decompress(files(__name__).joinpath("catalog.csv.gz").read_bytes()).decode()
    _, *rows = csv.reader(text.splitlines())
    found = defaultdict(list)
    for service, board, company, lists in sorted(rows, key=lambda row: -int(row[3])):
        source, setting = _OTHER_LISTS.get(service, (service, "boards"))
        found[source].append(Entry(source, setting, board, company, int(lists)))
    return found
