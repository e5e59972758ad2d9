"""When a company's postings open, change, close and come back."""

import hashlib
import heapq
from dataclasses import replace
from uuid import UUID

from jobmarket.simulation.companies import Company
from jobmarket.simulation.dice import Dice, Weighted
from jobmarket.simulation.lifetimes import CLEAR_OUTS_PER_DAY, CLEARED_SHARE, draw_lifetime
from jobmarket.simulation.plan import MarketPlan
from jobmarket.simulation.roles import (
    MEAN_LIFETIME_DAYS,
    ROLES_OF_NEW_POSTINGS,
    ROLES_OF_OPEN_POSTINGS,
    Role,
)
from jobmarket.simulation.truth import Edit, EditKind, Interval, Job, Posting

EDIT_KINDS: Weighted[EditKind] = Weighted([("title", 0.2), ("pay", 0.3), ("description", 0.5)])
DAYS_BEFORE_RETURN = (2, 14)
# Later spells are short, so reopenings swell a board by only a few percent.
REOPENED_LIFETIME_FACTOR = 0.35
# Clear-outs are played from this long before day 0, and until this long after the end.
LONGEST_LIFE_DAYS = 730


def play_postings(plan: MarketPlan, company: Company) -> list[Posting]:
    return _Hiring(plan, company).play()


class _Hiring:
    def __init__(self, plan: MarketPlan, company: Company) -> None:
        self._plan = plan
        self._company = company
        self._dice = Dice(plan.seed, "hiring", company.number)
        self._clear_outs = list(
            Dice(plan.seed, "clear-outs", company.number).arrivals(
                CLEAR_OUTS_PER_DAY, -LONGEST_LIFE_DAYS, plan.days + LONGEST_LIFE_DAYS
            )
        )
        self._postings: list[Posting] = []
        self._reposts_due: list[tuple[float, int]] = []  # a heap of (day, index in _postings)
        # Greenhouse gives each city a posting of its own; the others list both cities in one.
        self._posts_per_city = company.source == "greenhouse"

    def play(self) -> list[Posting]:
        self._open_in_steady_state()
        jobs_open = self._plan.postings_per_board / (1 + self._plan.second_city_rate * self._posts_per_city)
        jobs_per_day = jobs_open * self._company.pace / MEAN_LIFETIME_DAYS
        for day in self._dice.arrivals(jobs_per_day, 0, self._plan.days - 1):
            # A repost takes the place of a new job, which keeps the board at its size.
            if self._reposts_due and self._reposts_due[0][0] <= day:
                original = self._postings[heapq.heappop(self._reposts_due)[1]]
                job, repost_of = original.job, original.source_id
            else:
                job, repost_of = self._new_job(ROLES_OF_NEW_POSTINGS.draw(self._dice), day), None
            self._post(job, self._spell(day, self._lifetime(job.role)), repost_of)
        return self._postings

    def _open_in_steady_state(self) -> None:
        """Day 0 finds each posting at a uniform point of a length-biased first spell."""
        while len(self._postings) < self._plan.postings_per_board:
            role = ROLES_OF_OPEN_POSTINGS.draw(self._dice)
            lifetime = self._lifetime(role, is_open_now=True)
            opened = -lifetime * self._dice.fraction()
            if (spell := self._spell(opened, lifetime)).closed > 0:
                self._post(self._new_job(role, opened), spell, None)
        del self._postings[self._plan.postings_per_board :]

    def _lifetime(self, role: Role, *, is_open_now: bool = False) -> float:
        return draw_lifetime(self._dice, role.median_days, is_open_now=is_open_now) / self._company.pace

    def _spell(self, opened: float, lifetime: float) -> Interval:
        for day in self._clear_outs:
            if opened < day < opened + lifetime and self._dice.chance(CLEARED_SHARE):
                return Interval(opened, day)
        return Interval(opened, opened + lifetime)

    def _new_job(self, role: Role, day: float) -> Job:
        number = len(self._postings)
        key = f"{self._plan.seed}/job/{self._company.number}/{number}"
        return Job(key, number, self._company, role, day, self._dice.chance(self._plan.second_city_rate))

    def _post(self, job: Job, first_spell: Interval, repost_of: str | None) -> None:
        dice, plan = self._dice, self._plan
        intervals = [first_spell]
        while intervals[-1].closed < plan.days and dice.chance(plan.reopen_rate):
            reopened = intervals[-1].closed + dice.between(*DAYS_BEFORE_RETURN)
            intervals.append(self._spell(reopened, self._lifetime(job.role) * REOPENED_LIFETIME_FACTOR))
        edits = [
            Edit(day, EDIT_KINDS.draw(dice))
            for opened, closed in intervals
            for day in dice.arrivals(plan.edit_rate, max(opened, 0), min(closed, plan.days - 1))
        ]
        if dice.chance(plan.repost_rate):
            due = intervals[-1].closed + dice.between(*DAYS_BEFORE_RETURN)
            heapq.heappush(self._reposts_due, (due, len(self._postings)))

        source, board, source_id = self._company.source, self._company.board, self._next_id()
        posted_at = plan.moment(first_spell.opened)
        posting = Posting(source, board, source_id, job, posted_at, intervals, edits, repost_of)
        self._postings.append(posting)
        if job.in_two_cities and self._posts_per_city:
            twin = replace(posting, source_id=self._next_id(), intervals=list(intervals))
            twin.copy_of, twin.in_second_city = source_id, True
            self._postings.append(twin)

    def _next_id(self) -> str:
        number = 5_000_000_000 + self._company.number * 10_000_000 + len(self._postings)
        if self._company.source == "greenhouse":
            return str(number)
        digest = hashlib.blake2b(f"{self._plan.seed}/{number}".encode(), digest_size=16).digest()
        return str(UUID(bytes=digest, version=4))
