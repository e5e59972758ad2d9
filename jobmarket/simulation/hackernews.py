"""What is posted to Hacker News: monthly hiring threads, job stories and stories about tools."""

import html
import math
from collections.abc import Iterator
from dataclasses import dataclass, field
from datetime import UTC, datetime
from typing import Any

from jobmarket.simulation.advert import write_advert
from jobmarket.simulation.companies import invent_outsiders
from jobmarket.simulation.dice import Dice
from jobmarket.simulation.plan import MarketPlan
from jobmarket.simulation.roles import ROLES, ROLES_OF_NEW_POSTINGS
from jobmarket.simulation.truth import Edit, Interval, Job, Posting

FIRST_ID = 40_000_000
THREAD_MONTHS = 24
STORIES_PER_DAY = 10
JOB_STORIES_PER_DAY = 0.4
EDITED_SHARE = 0.05
DELETED_SHARE = 0.04
STORY_TITLES = (
    "What we learned from three years of {}",
    "Show HN: A tiny profiler for {}",
    "{} in production, the boring parts",
    "Ask HN: How do you test {} projects?",
    "Reading the {} changelog so you don't have to",
    "A field guide to lighthouse lenses",
    "The quiet history of the paper clip",
)


@dataclass(eq=False)
class Item:
    day: float
    type: str
    author: str
    fields: dict[str, Any] = field(default_factory=dict)
    parent: "Item | None" = None
    posting: Posting | None = None
    kids: "list[Item]" = field(default_factory=list)
    id: int = 0

    def is_deleted(self, day: int) -> bool:
        return self.posting is not None and self.posting.intervals[0].closed <= day


class Timeline:
    """Every item of the whole plan, numbered in order of time as on the real site."""

    def __init__(self, plan: MarketPlan) -> None:
        self._plan = plan
        self._dice = Dice(plan.seed, "hackernews")
        self._companies = invent_outsiders(plan.seed, plan.companies)
        self._job_count = 0
        self.threads: list[Item] = []
        drafts = [*self._monthly_threads(), *self._job_stories(), *self._stories()]
        self.items = sorted((item for item in drafts if item.day <= plan.days - 1), key=lambda item: item.day)
        for number, item in enumerate(self.items, FIRST_ID):
            item.id = number
            if item.parent:
                item.parent.kids.append(item)
            if item.posting:
                item.posting.source_id = str(number)
                item.posting.board = str(item.parent.id) if item.parent else "jobs"

    def _monthly_threads(self) -> Iterator[Item]:
        last_day = self._plan.days - 1
        end = self._plan.moment(last_day)
        last_month = end.year * 12 + end.month - 1
        if self._plan.day_of(_thread_time(last_month)) > last_day:
            last_month -= 1
        for month in range(last_month - THREAD_MONTHS + 1, last_month + 1):
            opened = _thread_time(month)
            day, name = self._plan.day_of(opened), f"({opened:%B %Y})"
            # The same author's other thread holds no jobs, and must not be read as if it did.
            seekers = Item(day, "story", "whoishiring", {"title": f"Ask HN: Who wants to be hired? {name}"})
            yield seekers
            yield Item(day + 0.1, "comment", "seeker", {"text": "Location: Lisbon<p>Remote: yes"}, seekers)
            fields = {"title": f"Ask HN: Who is hiring? {name}", "score": 200 + self._dice.below(200)}
            thread = Item(day, "story", "whoishiring", fields)
            self.threads.append(thread)
            yield thread
            for _ in range(28 + self._dice.below(16)):
                yield from self._hiring_post(thread)

    def _hiring_post(self, thread: Item) -> Iterator[Item]:
        dice = self._dice
        # Capped so that edits and deletions, too, fall before the next month's thread.
        day = thread.day + 0.001 + dice.exponential(4) % 21
        posting = self._posting(day)
        post = Item(day, "comment", f"{posting.job.company.board}-jobs", parent=thread, posting=posting)
        yield post
        if dice.chance(DELETED_SHARE):
            posting.intervals[0] = Interval(day, day + dice.between(1.5, 5))
        elif dice.chance(EDITED_SHARE):
            posting.edits.append(Edit(day + dice.between(1.5, 5), "pay"))
        elif dice.chance(0.1):
            yield Item(day + 0.2, "comment", "curious", {"text": "Would you consider part-time?"}, post)

    def _job_stories(self) -> Iterator[Item]:
        for day in self._dice.arrivals(JOB_STORIES_PER_DAY, -25, self._plan.days):
            posting = self._posting(day)
            company = posting.job.company
            title = write_advert(posting, day, 0).title
            article = "an" if title[0] in "AEIOU" else "a"
            fields = {
                "title": f"{company.name} (YC W24) Is Hiring {article} {title}",
                "url": f"https://{company.board}.example/jobs/{posting.job.number}",
                "score": 1,
            }
            yield Item(day, "job", f"{company.board}-jobs", fields, posting=posting)

    def _stories(self) -> Iterator[Item]:
        dice = self._dice
        roles = [role for role in ROLES if role.is_data]
        for number, day in enumerate(dice.arrivals(STORIES_PER_DAY, -1, self._plan.days)):
            tool = dice.pick(dice.pick(roles).draw_skills(dice, day))
            fields = {
                "title": dice.pick(STORY_TITLES).format(tool),
                "url": f"https://blog.example.com/posts/{number}",
                "score": 1 + int(dice.exponential(25)),
            }
            yield Item(day, "story", f"reader{dice.below(400)}", fields)

    def _posting(self, day: float) -> Posting:
        """Its board and id are filled in once the items are numbered."""
        self._job_count += 1
        key = f"{self._plan.seed}/hackernews/{self._job_count}"
        company, role = self._dice.pick(self._companies), ROLES_OF_NEW_POSTINGS.draw(self._dice)
        job = Job(key, self._job_count, company, role, day)
        return Posting("hackernews", "", "", job, self._plan.moment(day), [Interval(day, math.inf)])


def _thread_time(month: int) -> datetime:
    return datetime(month // 12, month % 12 + 1, 1, 15, tzinfo=UTC)


def hiring_post_text(posting: Posting, day: int) -> str:
    advert = write_advert(posting, day, 0)
    company, place = posting.job.company, advert.place
    where = f"{advert.location} | {advert.work_mode.upper()}"
    if advert.work_mode == "remote":
        where = f"REMOTE ({place.country})"
    # Real headers keep to no order.
    middle = [advert.title, where] if posting.job.number % 4 else [where, advert.title]
    header = [company.name, *middle, "Full-time"]
    if advert.states_pay:
        header.append(advert.pay_in_words)
    if advert.offers_visa:
        header.append("VISA")
    url = f"https://{company.board}.example/jobs/{posting.job.number}"
    about = f"We're building {company.trade}. Our stack: {', '.join(advert.skills)}."
    return f'{" | ".join(header)}<p>{html.escape(about)}<p>Apply: <a href="{url}" rel="nofollow">{url}</a>'
