"""Dividing a round among workers so that, together, they keep within each source's limits."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from itertools import cycle

from jobmarket.sources import SOURCES, SourceSettings

# Their boards know nothing of each other. Any other source stays whole, since a high-water mark,
# a polling cap or a crawl delay is kept by one process.
SPLIT_SOURCES = {"ashby", "greenhouse", "lever", "workable"}


@dataclass
class Shard:
    sources: dict[str, SourceSettings] = field(default_factory=dict)
    # Only of the sources that were split. The others are fetched whole.
    boards: dict[str, list[str]] = field(default_factory=dict)

    def boards_of(self, name: str) -> list[str]:
        return self.boards.get(name) or SOURCES[name].watched_boards(self.sources[name])


def plan_shards(sources: Mapping[str, SourceSettings], most: int) -> list[Shard]:
    shards = [Shard() for _ in range(most)]
    turns = cycle(shards)
    for name, settings in sources.items():
        boards = SOURCES[name].watched_boards(settings)
        rate = int(settings.requests_per_second)
        parts = min(most, len(boards), settings.concurrency, rate) if name in SPLIT_SOURCES else 1
        if parts <= 1:
            next(turns).sources[name] = settings
            continue
        # Whole numbers: k evenly spaced requests a second are at most k in any second, whatever their phase.
        share = {"concurrency": settings.concurrency // parts, "requests_per_second": rate // parts}
        for part in range(parts):
            shard = next(turns)
            shard.sources[name] = settings.model_copy(update=share)
            shard.boards[name] = boards[part::parts]
    return [shard for shard in shards if shard.sources]
