"""The size and the habits of a simulated market."""

from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from typing import Self

SECONDS_PER_DAY = 86_400


@dataclass(frozen=True)
class MarketPlan:
    """Equal plans give equal bytes. Inside the simulation, time is in days since `start`."""

    seed: int = 1
    start: datetime = datetime(2026, 1, 5, 6, tzinfo=UTC)  # day 0's observation
    days: int = 180
    companies: int = 14
    postings_per_board: int = 45  # open on day 0, and about as many after it
    description_bytes: int = 1_500  # a rough size; the parts that state facts are never cut
    edit_rate: float = 0.004  # per open posting and day
    reopen_rate: float = 0.15  # per closure
    repost_rate: float = 0.08  # per closure that does not reopen
    second_city_rate: float = 0.05  # per job
    outage_rate: float = 0.015  # per board and day
    restamp_rate: float = 0.03  # per Greenhouse board and day
    late_board: bool = True  # the last board is first observed a third of the way through
    hackernews: bool = True
    remoteok: bool = True
    remoteok_window: int = 60

    def __post_init__(self) -> None:
        if self.start.utcoffset() != timedelta(0):
            raise ValueError("start must be a datetime in UTC")
        for name in ("days", "postings_per_board", "remoteok_window"):
            if getattr(self, name) < 1:
                raise ValueError(f"{name} must be at least 1")
        if self.companies < 0:
            raise ValueError("companies must not be negative")
        for name, value in vars(self).items():
            if name.endswith("_rate") and not 0 <= value <= 1:
                raise ValueError(f"{name} must be between 0 and 1")

    @classmethod
    def benchmark(cls, companies: int, postings_per_board: int = 1_000, days: int = 2) -> Self:
        """Sound boards of real-sized postings, with a real day's share of edits and re-stamps."""
        return cls(
            days=days,
            companies=companies,
            postings_per_board=postings_per_board,
            description_bytes=3_700,  # Lever and Ashby send it twice, so a record averages 6 KB
            edit_rate=0.013,
            outage_rate=0,
            restamp_rate=0.2,
            late_board=False,
            hackernews=False,
            remoteok=False,
        )

    def moment(self, day: float) -> datetime:
        return self.start + timedelta(seconds=day * SECONDS_PER_DAY // 1)

    def day_of(self, moment: datetime) -> float:
        return (moment - self.start) / timedelta(days=1)
