"""One company's board: what it shows each day, and the spells that follow from that."""

import math
from bisect import bisect
from collections import Counter
from itertools import pairwise

from jobmarket.simulation.board_formats import BOARD_FORMATS, render_record
from jobmarket.simulation.companies import Company
from jobmarket.simulation.dice import Dice
from jobmarket.simulation.lifecycle import play_postings
from jobmarket.simulation.outages import BLOCK_PAGE, UNAVAILABLE_PAGE, Outage, draw_outages
from jobmarket.simulation.plan import MarketPlan
from jobmarket.simulation.truth import ExpectedSpell, Interval, Posting

# The pipeline holds a drop of at least 5 postings and over 30%. Real closures stay clear of that.
HELD_DROP_COUNT = 5
LARGEST_ORDINARY_DROP = 0.25


def first_observed_day(plan: MarketPlan, company: Company) -> int:
    is_last_of_several = company.number == plan.companies - 1 and company.number > 0
    return plan.days // 3 if plan.late_board and is_last_of_several else 0


class Board:
    def __init__(self, plan: MarketPlan, company: Company, keep_records: bool) -> None:
        self._plan = plan
        self._company = company
        self._keep_records = keep_records
        self._records: dict[str, tuple[tuple[int, float, float], bytes]] = {}
        self._days = range(first_observed_day(plan, company), plan.days)

        self.postings = play_postings(plan, company)
        self._open: list[dict[str, Posting]] = [{} for _ in range(plan.days)]
        for posting in self.postings:
            for opened, closed in posting.intervals:
                for day in range(max(math.ceil(opened), 0), min(math.ceil(closed), plan.days)):
                    self._open[day][posting.source_id] = posting

        dice = Dice(plan.seed, "board", company.number)
        self.outages = draw_outages(dice, plan.outage_rate, self._days[0], self._days[-1])
        restamp_rate = plan.restamp_rate if company.source == "greenhouse" else 0
        self._restamps = [-math.inf, *dice.arrivals(restamp_rate, 0, plan.days)]
        self._spread_out_mass_closures()
        self._replace_undetectable_outages()

    def answer(self, day: int) -> tuple[int, bytes]:
        outage = self.outages.get(day)
        if outage is Outage.UNAVAILABLE:
            return 503, UNAVAILABLE_PAGE
        if outage is Outage.BLOCK_PAGE:
            return 200, BLOCK_PAGE
        postings = list(self._open[day].values()) if outage is Outage.CUT_JSON else self._readable(day)
        restamped = self._restamps[bisect(self._restamps, day) - 1]
        records = [self._record(posting, day, restamped) for posting in postings]
        body = BOARD_FORMATS[self._company.source].envelope(records)
        return 200, body[: len(body) * 2 // 3] if outage is Outage.CUT_JSON else body

    def expected_spells(self) -> list[ExpectedSpell]:
        spells: list[ExpectedSpell] = []
        running: dict[str, ExpectedSpell] = {}
        counts: Counter[str] = Counter()
        for day in self._days:
            for posting in self._readable(day):
                key = posting.source_id
                if key not in running:
                    counts[key] += 1
                    running[key] = ExpectedSpell(posting.source, posting.board, key, counts[key], day, day)
                    spells.append(running[key])
                running[key].last_seen_day = day
            if day not in self.outages:
                for key in [key for key, spell in running.items() if spell.last_seen_day < day]:
                    running.pop(key).closed_day = day
        return spells

    def _readable(self, day: int) -> list[Posting]:
        postings = list(self._open[day].values())
        if day not in self.outages:
            return postings
        return postings[::3] if self.outages[day] is Outage.SHORT_LIST else []

    def _record(self, posting: Posting, day: int, restamped: float) -> bytes:
        if not self._keep_records:
            return render_record(self._plan, posting, day, restamped)
        state = (len(posting.edits_by(day)), posting.last_opened(day), restamped)
        kept = self._records.get(posting.source_id)
        if kept is None or kept[0] != state:
            kept = state, render_record(self._plan, posting, day, restamped)
            self._records[posting.source_id] = kept
        return kept[1]

    def _spread_out_mass_closures(self) -> None:
        """On a small board, chance alone can close enough at once to look like an outage."""
        for before, day in pairwise(day for day in self._days if day not in self.outages):
            gone = [posting for key, posting in self._open[before].items() if key not in self._open[day]]
            allowed = max(HELD_DROP_COUNT - 1, int(len(self._open[before]) * LARGEST_ORDINARY_DROP))
            for posting in gone[allowed:]:
                self._keep_open_through(posting, day)

    def _keep_open_through(self, posting: Posting, day: int) -> None:
        intervals = posting.intervals
        index = bisect(intervals, float(day), key=lambda interval: interval.opened) - 1
        opened, closed = intervals[index]
        next_opened = intervals[index + 1].opened if index + 1 < len(intervals) else math.inf
        intervals[index] = Interval(opened, (day + min(day + 1, next_opened)) / 2)
        for extra_day in range(math.ceil(closed), day + 1):
            self._open[extra_day][posting.source_id] = posting

    def _replace_undetectable_outages(self) -> None:
        """A list that lacks only a few postings cannot be told from real closures."""
        for day, outage in self.outages.items():
            if outage in (Outage.EMPTY_LIST, Outage.SHORT_LIST):
                before = self._open[day - 1]
                missing = len(before.keys() - {posting.source_id for posting in self._readable(day)})
                if missing < HELD_DROP_COUNT or missing * 2 <= len(before):
                    self.outages[day] = Outage.UNAVAILABLE
