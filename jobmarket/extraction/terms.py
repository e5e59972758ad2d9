"""Employment type, years of experience and visa sponsorship."""

import re
from functools import cache, lru_cache
from typing import Literal, NamedTuple

from jobmarket.extraction.place.vocabulary import fold, vocabulary
from jobmarket.extraction.sentences import SentenceFinder, lower_in_place

EmploymentType = Literal["full_time", "part_time", "contract", "temporary", "internship"]


class Terms(NamedTuple):
    employment_type: EmploymentType | None = None
    # The minimum that is asked for.
    years_experience: int | None = None
    offers_visa: bool | None = None


_LONGEST_FIELD = 500
_CHOICE = re.compile(r"[/,|&;+]|\b(?:or|and|oder|ou)\b", re.IGNORECASE)
_TITLE_BREAK = re.compile(r"[()\[\]|,:]| [-–—] ")
_LENGTH_WORDS = re.compile(r"\b(?:months?|years?|mo|role|position|remote|hourly|independent)\b")
_NOT_A_TYPE = re.compile(
    r"\b(?:no|not|smart|early|seed|growth|late) (?:contract\w*|stage|part time|intern\w*|freelanc\w*"
    r"|c c)\b|\bintern(?:ship)? (?:program\w* (?:manager|lead|coordinator)|recruit\w+)"
)
_TYPE_WORDS = r"full[- ]?time|part[- ]time|fixed[- ]term|contract(?:or|-to-hire)?|freelance|temporary"
_TYPE_STATEMENT = re.compile(
    rf"(?:\b(?:this is|(?:role|position|job) is|(?:employment|job|contract|position) type:|status:) "
    rf"(?:(?!not|for)[\w%-]+,? ){{0,3}}?|^\W{{0,4}}(?=(?:[\w-]+,? ?){{1,4}}$))(?P<type>(?:{_TYPE_WORDS}"
    rf"|vollzeit|teilzeit|internship)\b(?:,? (?:{_TYPE_WORDS})\b)?)(?! (?:employees|staff|manage|negot"
    rf"|benefit))"
    rf"|\b(?:this|an?) (?:[\w-]+,? ){{0,2}}?(?P<before_job>{_TYPE_WORDS}) (?:role|position|opportunity)\b"
)
_FUTURE_JOB = re.compile(r"conver|transition|lead to|potential|possib|\bnot\b|\bif\b|\binto\b")

_NUMBER_WORDS = "zero one two three four five six seven eight nine ten eleven twelve".split()  # noqa: SIM905
_NUMBER = rf"\d{{1,2}}(?:[.,]5)?|{'|'.join(_NUMBER_WORDS)}"
_YEARS_UNIT = re.compile(r"(?:years?|yrs?|yoe|jahren?|ans|années|años|anos|năm)\b")
_AMOUNT = re.compile(
    rf"(?<![\w.,$€£])({_NUMBER})(?: ?\(\d+\+?\))?\)?\+? ?(?:(?:-|to|or|à|a|bis) ?(?:{_NUMBER}))? ?"
    r"(?:\+|plus|or more)? ?$"
)
_EXPERIENCE = re.compile(r"experi[eê]n|expérience|erfahrung|kinh nghiệm|\bexp\b|yoe|track record|background")
_DOING_WORK = re.compile(r"'? (?:(?:of|in|as|with|at)\b|[a-z]+ing\b)")
_NOT_EXPERIENCE = re.compile(
    r"'? (?:ago|old|of age|or older|in a row|running|vest|cliff|warranty|of (?:service|employment|tenure"
    r"|runway|growth|history|operation|college|university|study)|in business|(?:\w+ )?degree)"
)
_NOT_ASKED = re.compile(
    r"\b(?:after|every|within|for|past|last|next|first|in|up to|less than|under|no more than"
    r"|nearly)(?: (?:over|the|more than|about|just|almost))? $"
    r"|(?<!you've )(?<!have )\bspent $|\b(?:we(?: have|'ve| bring)|our \w+(?: \w+)? (?:has|have|brings?)"
    r"|founded|founders?|backed|combined|collective)\b"
)
_REQUIREMENT_OPENING = re.compile(
    r"\W*$|.*\b(?:least|minimum|min|have|has|bring|requires?|need|with|possess|you)\b|.*[:(] ?$"
)
_OPTIONAL = re.compile(r"\W*(?:preferred|nice.to.have|bonus|ideally)\b")
_AT_LEAST = ("at least ", "minimum ", "minimum of ")
_MOST_YEARS = 20

_IMMIGRATION = re.compile(
    r"\bvis(?:as?|ums?)\b|visum|h-?1-?b|immigration|work (?:permit|pass|authori)|green card"
    r"|authori[sz]ed to work|(?:right|eligible|eligibility) to work"
)
_BARE_SPONSORSHIP = re.compile(
    r"\b(?:requir\w+|need\w*(?: for| of)?|no|without|offer\w*|provid\w+|eligible for"
    r"|future) (?:(?:any|employer|employment|company|current or) ){0,2}sponsorship(?! (?:opp|pack|of"
    r"|for (?:conf|cert|event)))"
    r"|sponsorship (?:is |will )?(?:not|unavailable|available)|(?:unable to|not able to|cannot|can't"
    r"|not) sponsor\b"
)
_SPONSORING = re.compile(
    r"sponsor|\bvis(?:as?|um)\W(?:\w+\W){0,3}?(?:support|assist|unterstützung)|\b(?:support|help|assist\w*"
    r"|offer|provide)(?: \w+){0,4} (?:visas?|work permits?)\b|\bno visas?\b|\bvisas?: (?:yes|no)\b"
)
_NEGATION = re.compile(
    r"\b(?:not|no|unable|cannot|without|never|unavailable|ineligible|nor|keine?|pas|sans)\b|n't\b"
)
_OFFERING = re.compile(
    r"\bwe(?:'ll|'re|'ve)?\b|\b(?:available|offer\w*|provid\w+|possible|yes|eligible|can|will|happy"
    r"|open to|including|considered)\b"
    r"|^\W*(?:[\w-]+\W+){0,4}(?:visas?|sponsor\w*)\b(?:\W+[\w-]+){0,9}\W*$"
)
_DUTY = re.compile(
    r"\W*(?:manage|own|advise|oversee|coordinate|administer|handle|experience|knowledge|partner|lead"
    r"|support(?= \w+ing))\b"
)
_CLAUSE_BREAK = re.compile(r";|\||\b(?:but|however|although|though)\b|, (?:so|and we)\b")
_NO_GUARANTEE = re.compile(r"\b(?:every|all) (?:role|candidate|case|position)|guarantee")
_VISA_IN_HEADER = re.compile(r"\bvisas?\b|h-?1-?b|sponsorship")


def read_terms(
    *, stated_employment_type: str | None = None, title: str | None = None, description: str | None = None
) -> Terms:
    """`stated_employment_type` is the source's own field, or the loose parts of a Hacker News header."""
    stated = (stated_employment_type or "")[:_LONGEST_FIELD]
    lowered = lower_in_place(description or "")
    stated_type = _stated_type(stated)
    title_type = _title_type((title or "")[:_LONGEST_FIELD])
    # Full time is the default of most forms, and interns work full time too.
    employment_type = (title_type or stated_type) if stated_type in (None, "full_time") else stated_type
    offers_visa = _header_visa(stated.lower())
    years = _years_asked(stated.lower().replace("–", "-"))
    return Terms(
        employment_type or _described_type(lowered),
        _described_years(lowered) if years is None else years,
        _described_visa(lowered) if offers_visa is None else offers_visa,
    )


@cache
def _finder(topic: str) -> SentenceFinder:
    return SentenceFinder(vocabulary("keywords")[topic])


def _sentences(topic: str, lowered: str) -> list[str]:
    return [lowered[start:end] for start, end in _finder(topic).spans(lowered)]


@cache
def _spellings(section: str) -> tuple[re.Pattern[str], dict[str, EmploymentType]]:
    listed = vocabulary("employment_types")[section]
    types = {fold(spelling): kind for kind, spellings in listed.items() for spelling in spellings}
    return re.compile(rf"\b(?:{'|'.join(sorted(types, key=len, reverse=True))})\b"), types


def _type_in(text: str, section: str) -> EmploymentType | None:
    pattern, types = _spellings(section)
    found = {types[spelling] for spelling in pattern.findall(_NOT_A_TYPE.sub("", fold(text)))}
    # The narrowest wins: a full-time, fixed-term contract is temporary.
    by_narrowness: tuple[EmploymentType, ...] = (
        "internship",
        "temporary",
        "contract",
        "part_time",
        "full_time",
    )
    return next((kind for kind in by_narrowness if kind in found), None)


@lru_cache(maxsize=1024)
def _stated_type(stated: str) -> EmploymentType | None:
    """Of several choices, as in "Full-time or contract", the first."""
    return next(filter(None, (_type_in(choice, "stated") for choice in _CHOICE.split(stated))), None)


def _title_type(title: str) -> EmploymentType | None:
    if found := _type_in(title, "title"):
        return found
    types = _spellings("stated")[1]
    parts = (_LENGTH_WORDS.sub("", fold(part)).strip() for part in _TITLE_BREAK.split(title))
    return next((types[part] for part in parts if part in types), None)


def _described_type(lowered: str) -> EmploymentType | None:
    for sentence in _sentences("employment", lowered):
        match = _TYPE_STATEMENT.search(sentence)
        if match and not _FUTURE_JOB.search(sentence, 0, match.end()):
            return _type_in(match["type"] or match["before_job"], "stated")
    return None


def _described_years(lowered: str) -> int | None:
    """The first requirement: postings lead with the overall one, and list narrower ones after it."""
    for sentence in _sentences("years", lowered):
        if (years := _years_asked(sentence)) is not None:
            return years
    return None


def _years_asked(sentence: str) -> int | None:
    for unit in _YEARS_UNIT.finditer(sentence):
        amount = _AMOUNT.search(sentence, max(unit.start() - 24, 0), unit.start())
        if not amount or _NOT_EXPERIENCE.match(sentence, unit.end()) or _OPTIONAL.match(sentence):
            continue
        before = sentence[: amount.start()]
        years = _NUMBER_WORDS.index(amount[1]) if amount[1].isalpha() else int(re.split("[.,]", amount[1])[0])
        if years > _MOST_YEARS or (_NOT_ASKED.search(before) and not before.endswith("looking for ")):
            continue
        if _EXPERIENCE.search(sentence, max(amount.start() - 40, 0), unit.end() + 80) or (
            ("+" in amount[0] or before.endswith(_AT_LEAST) or _DOING_WORK.match(sentence, unit.end()))
            and _REQUIREMENT_OPENING.match(before)
        ):
            return years
    return None


def _header_visa(stated: str) -> bool | None:
    for part in re.split(r"[|,;]", stated):
        if _VISA_IN_HEADER.search(part):
            return not (_NEGATION.search(part) or re.search(r"required|must|only", part))
    return None


def _described_visa(lowered: str) -> bool | None:
    answers = {_visa_answer(sentence) for sentence in _sentences("visa", lowered)}
    # A refusal is written for this job; an offer is often in the company's list of benefits.
    return False if False in answers else True if True in answers else None


@lru_cache(maxsize=2048)
def _visa_answer(sentence: str) -> bool | None:
    if not (_IMMIGRATION.search(sentence) or _BARE_SPONSORSHIP.search(sentence)):
        return None
    if (
        sentence.rstrip().endswith("?")
        or _DUTY.match(sentence)
        or re.search(r"mastercard|(?<!green )\bcards?\b|export (?:control|licen)", sentence)
    ):
        return None
    for clause in _CLAUSE_BREAK.split(sentence):
        if not (subject := _SPONSORING.search(clause)):
            continue
        if _NEGATION.search(clause, 0, subject.end() + 60):
            return None if _NO_GUARANTEE.search(clause) else False
        if (
            (_OFFERING.search(clause) and _IMMIGRATION.search(sentence))
            or "sponsorship available" in clause
            or "sponsorship is available" in clause
        ):
            return True
    return None
