"""An advert's facts, put into sentences and HTML."""

from typing import NamedTuple

from jobmarket.simulation.advert import Advert

# About what the sentences below take; background paragraphs make up the rest of the planned size.
FACT_BYTES = 600

WORK_MODE_SENTENCES = {
    "remote": "This role is fully remote, open to people who live in {place.country}.",
    "hybrid": "This is a hybrid role, with two days a week in our {place.city} office.",
    "onsite": "This role is on-site in our {place.city} office.",
}
VISA_SENTENCES = {True: "We offer visa sponsorship.", False: "We are unable to offer visa sponsorship."}
SKILL_PHRASES = ("Hands-on experience with", "A working knowledge of", "Confidence using")


class Description(NamedTuple):
    """In three parts, because Lever sends them apart."""

    opening: list[str]
    requirements: list[str]
    terms: list[str]

    def html(self) -> str:
        return (
            f"<h2>About the role</h2>{as_paragraphs(self.opening)}"
            f"<h2>What you bring</h2><ul>{as_list_items(self.requirements)}</ul>"
            f"<h2>Terms</h2>{as_paragraphs(self.terms)}"
        )

    def plain(self) -> str:
        return "\n\n".join([*self.opening, *self.requirements, *self.terms])


def as_paragraphs(texts: list[str]) -> str:
    return "<p>" + "</p><p>".join(texts) + "</p>"


def as_list_items(texts: list[str]) -> str:
    return "<li>" + "</li><li>".join(texts) + "</li>"


def describe(advert: Advert) -> Description:
    company = advert.job.company
    introduction = (
        f"{company.name} builds {company.trade}. We're hiring for our {advert.team} team, "
        f"and you'll join it as {advert.level.title_prefix}{advert.base_title}."
    )
    requirements = [f"{advert.level.years}+ years of experience in a similar role"]
    for first in range(0, len(advert.skills), 2):
        phrase = SKILL_PHRASES[first % len(SKILL_PHRASES)]
        requirements.append(f"{phrase} {' and '.join(advert.skills[first : first + 2])}")

    terms = [WORK_MODE_SENTENCES[advert.work_mode].format(place=advert.place) + " It is a full-time job."]
    if advert.states_pay and not advert.has_pay_fields:
        terms.append(f"The base salary for this role is {advert.pay_in_words} per year.")
    if advert.offers_visa is not None:
        terms.append(VISA_SENTENCES[advert.offers_visa])
    if advert.revision:
        terms.append(f"Update: hiring for this role now takes {advert.revision + 2} conversations.")
    # The reference makes every job's text distinct.
    terms.append(f"When you apply, quote reference J{company.number}N{advert.job.number}.")
    return Description([introduction, *advert.background], requirements, terms)
