"""RemoteOK: windows onto the newest remote jobs, from which most leave without having closed."""

import html
import math
import re
from base64 import b64encode
from collections.abc import Iterable, Iterator
from itertools import islice
from typing import Any

from msgspec.json import encode

from jobmarket.simulation.advert import write_advert
from jobmarket.simulation.companies import invent_outsiders
from jobmarket.simulation.description import FACT_BYTES, describe
from jobmarket.simulation.dice import Dice
from jobmarket.simulation.plan import MarketPlan
from jobmarket.simulation.roles import ROLES_OF_NEW_POSTINGS
from jobmarket.simulation.truth import Interval, Job, Posting

FEEDS = ("all", "data")
DAYS_IN_WINDOW = 15
HISTORY_DAYS = 45
FIRST_ID = 1_100_000
COPIED_SHARE = 0.1  # of the watched boards' remote postings
REMOVED_SHARE = 0.025
GARBLED_SHARE = 0.5
FOOTER_WORDS = ("BRISK", "CANDID", "NIMBLE", "STEADY", "LUCID")


class RemoteOk:
    def __init__(self, plan: MarketPlan, board_postings: Iterable[Posting]) -> None:
        self._plan = plan
        self._records: dict[str, dict[str, Any]] = {}
        dice = Dice(plan.seed, "remoteok")
        arrivals = [*self._own_jobs(dice), *self._copied_jobs(dice, board_postings)]
        arrivals.sort(key=lambda arrival: arrival[0])
        self.postings: list[Posting] = []
        for number, (day, job, copy_of) in enumerate(arrivals, FIRST_ID):
            # Removed early, while many older postings are still in the window to show it.
            removed = day + dice.between(2, 5) if dice.chance(REMOVED_SHARE) else math.inf
            posting = Posting("remoteok", "all", str(number), job, plan.moment(day), [Interval(day, removed)])
            posting.copy_of = copy_of
            self.postings.append(posting)

    def answer(self, day: int, feed: str) -> bytes:
        listed = (
            posting
            for posting in reversed(self.postings)
            if (feed == "all" or (feed == "data" and posting.job.role.is_data)) and posting.is_open(day)
        )
        # The real footer holds the caller's address; this range is reserved for documentation.
        token = "R" + b64encode(f"203.0.113.{day % 254 + 1}".encode()).decode()
        rows = [{"last_updated": int(self._plan.moment(day).timestamp()), "legal": "Link back to Remote OK."}]
        for posting in islice(listed, self._plan.remoteok_window):
            record = self._record(posting)
            word = FOOTER_WORDS[int(posting.source_id) % len(FOOTER_WORDS)]
            footer = (
                f"<br/><br/>Please mention the word **{word}** and tag {token} when applying "
                f"to show you read the job post completely (#{token})."
            )
            rows.append(record | {"description": record["description"] + footer})
        return encode(rows)

    def _own_jobs(self, dice: Dice) -> Iterator[tuple[float, Job, str | None]]:
        plan = self._plan
        companies = invent_outsiders(plan.seed, plan.companies)
        days = dice.arrivals(plan.remoteok_window / DAYS_IN_WINDOW, -HISTORY_DAYS, plan.days - 1)
        for number, day in enumerate(days):
            key = f"{plan.seed}/remoteok/{number}"
            yield day, Job(key, number, dice.pick(companies), ROLES_OF_NEW_POSTINGS.draw(dice), day), None

    def _copied_jobs(
        self, dice: Dice, postings: Iterable[Posting]
    ) -> Iterator[tuple[float, Job, str | None]]:
        # Scaled so that large boards do not crowd the window's own postings out.
        share = COPIED_SHARE * min(1, self._plan.remoteok_window / self._plan.postings_per_board)
        for posting in postings:
            day = posting.intervals[0].opened + dice.between(0.5, 2)
            is_live = -HISTORY_DAYS < day < self._plan.days - 1 and posting.is_open(day)
            if is_live and dice.chance(share) and write_advert(posting, day, 0).work_mode == "remote":
                yield day, posting.job, posting.source_id

    def _record(self, posting: Posting) -> dict[str, Any]:
        if posting.source_id not in self._records:
            self._records[posting.source_id] = self._render(posting)
        return self._records[posting.source_id]

    def _render(self, posting: Posting) -> dict[str, Any]:
        advert = write_advert(posting, 0, self._plan.description_bytes - FACT_BYTES)
        advert.work_mode = "remote"
        # The feed's pay fields have no currency, so other currencies go in the text.
        advert.prefers_pay_fields &= advert.place.currency == "USD"
        low, high = advert.pay_range if advert.has_pay_fields else (0, 0)
        description = describe(advert).html()
        if Dice(posting.job.key, "garbled").chance(GARBLED_SHARE):
            # UTF-8 read as Latin-1, which shows only outside ASCII.
            description = description.replace("'", "’").encode().decode("latin-1")
        company = posting.job.company.name
        slug = re.sub(r"\W+", "-", f"remote {advert.title} {company} {posting.source_id}".lower())
        url = f"https://remoteok.example/remote-jobs/{slug}"
        return {
            "slug": slug,
            "id": posting.source_id,
            "epoch": int(posting.posted_at.timestamp()),
            "date": posting.posted_at.isoformat(),
            "company": company,
            "company_logo": "",
            "position": html.escape(advert.title),
            "tags": [posting.job.role.department.lower(), "digital nomad", advert.skills[0].lower()],
            "description": description,
            "location": advert.place.country,
            "apply_url": url,
            "salary_min": low,
            "salary_max": high,
            "logo": "",
            "url": url,
        }
