"""The facts that a posting states on a given day: title, place, terms, pay and skills."""

from dataclasses import dataclass
from typing import NamedTuple

from jobmarket.simulation.companies import Place
from jobmarket.simulation.dice import Dice, Weighted
from jobmarket.simulation.prose import draw_background
from jobmarket.simulation.truth import EditKind, Job, Posting


class Level(NamedTuple):
    title_prefix: str
    pay_factor: float
    years: int


LEVEL_SHARES = [
    (Level("Junior ", 0.72, 1), 0.08),
    (Level("", 1.0, 3), 0.36),
    (Level("Senior ", 1.22, 5), 0.38),
    (Level("Lead ", 1.36, 7), 0.07),
    (Level("Staff ", 1.46, 8), 0.08),
    (Level("Principal ", 1.62, 10), 0.03),
]
TECHNICAL_LEVELS = Weighted(LEVEL_SHARES)
COMMERCIAL_LEVELS = Weighted(LEVEL_SHARES[:3])
WORK_MODES = Weighted([("remote", 0.35), ("hybrid", 0.42), ("onsite", 0.23)])
PAY_RAISE = 1.06


@dataclass(slots=True)
class Advert:
    job: Job
    level: Level
    base_title: str
    team: str
    title_names_team: bool
    place: Place
    second_place: Place | None
    work_mode: str
    pay_midpoint: float
    states_pay: bool
    prefers_pay_fields: bool
    offers_visa: bool | None
    skills: tuple[str, ...]
    background: list[str]
    revision: int = 0

    @property
    def title(self) -> str:
        title = self.level.title_prefix + self.base_title
        return f"{title}, {self.team}" if self.title_names_team else title

    @property
    def location(self) -> str:
        if self.work_mode == "remote":
            return f"Remote - {self.place.country}"
        return f"{self.place.city}, {self.place.country}"

    @property
    def pay_range(self) -> tuple[int, int]:
        return round(self.pay_midpoint * 0.00088) * 1000, round(self.pay_midpoint * 0.00112) * 1000

    @property
    def has_pay_fields(self) -> bool:
        return self.states_pay and self.prefers_pay_fields

    @property
    def pay_in_words(self) -> str:
        low, high = self.pay_range
        return f"{self.place.currency_sign}{low:,} - {self.place.currency_sign}{high:,}"

    def apply(self, edit: EditKind) -> None:
        if edit == "title":
            self.title_names_team = not self.title_names_team
        elif edit == "pay":
            self.pay_midpoint *= PAY_RAISE
            self.states_pay = True
        else:
            self.revision += 1


def write_advert(posting: Posting, day: float, background_bytes: int) -> Advert:
    job = posting.job
    company, role = job.company, job.role
    dice = Dice(job.key)
    level = (COMMERCIAL_LEVELS if role.department in ("Sales", "Marketing") else TECHNICAL_LEVELS).draw(dice)
    office = dice.below(len(company.offices))
    place, other_place = company.offices[office], company.offices[office - 1]
    if posting.in_second_city:
        place, other_place = other_place, place
    work_mode = WORK_MODES.draw(dice)
    pay_factor = level.pay_factor * place.pay_factor * company.pay_level * dice.between(0.93, 1.07)
    advert = Advert(
        job=job,
        level=level,
        base_title=dice.pick(role.titles),
        team=dice.pick(role.teams),
        title_names_team=dice.chance(0.75),
        place=place,
        second_place=other_place if job.in_two_cities else None,
        work_mode="hybrid" if job.in_two_cities else work_mode,
        pay_midpoint=role.usd_pay * pay_factor,
        states_pay=dice.chance(company.states_pay),
        prefers_pay_fields=dice.chance(0.55),
        offers_visa=dice.pick((True, False, None, None, None, None)),
        skills=role.draw_skills(dice, job.written),
        # Drawn last, so that its length changes none of the facts above.
        background=draw_background(dice, background_bytes),
    )
    for edit in posting.edits_by(day):
        advert.apply(edit.kind)
    return advert
