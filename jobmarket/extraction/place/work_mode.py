"""The work mode that a description states for its job."""

import re
from enum import IntEnum
from functools import lru_cache
from typing import NamedTuple, cast

from jobmarket.extraction.parts import Description
from jobmarket.extraction.place.location import WorkMode, looks_like_place, read_location


class Strength(IntEnum):
    COMPANY_HABIT = 1
    OFFICE_DAYS = 2
    # Recruiters' "#LI-Remote" tags are often left over from a template.
    TAG = 3
    ABOUT_THE_JOB = 4


class Claim(NamedTuple):
    strength: Strength
    # None denies remote work without saying what there is instead.
    work_mode: WorkMode | None
    words: str = ""
    # Said of this job, with no condition or choice. Such a claim outweighs the location.
    is_plain: bool = False


_JOB = r"(?:role|position|job|opportunity|internship|contract|poste|stelle)"
_ONSITE = r"on[- ]?site|in[- ]office|in[- ]person|office[- ]based|presencial"
_REMOTE = r"remote(?:ly)?|remoto|work[- ]from[- ]home|home[- ]based"
_MODE = rf"(?:(?P<remote>{_REMOTE})|(?P<hybrid>hybride?|híbrido)|(?P<onsite>{_ONSITE}))"
_DEGREE = (
    r"(?:(?:an?|fully|full|100%|entirely|primarily"
    r"|completely|based|full[- ]time|permanent|performed|done),? ){0,4}"
)
_DAY = r"(?:mon|tues?|wed(?:nes)?|thurs?|fri)(?:days?)?\b"

_TAG = re.compile(rf"#[lb]i[-_ ]{_MODE}")
_NOT_REMOTE = re.compile(
    r"(?:\bnot|n't) (?:(?:an?|be|fully|100%|eligible for|open to|offer|offering|available for|considering"
    r"|support) ){0,3}"
    r"remote\b(?![- ](?:first|only))|\bno (?:fully )?remote\b|\bremote(?: \w+){0,2} (?:is|are|will) not\b"
)
# "We do not offer remote work outside the US" offers it inside.
_ELSEWHERE = re.compile(r"\b(?:outside|abroad|other (?:countries|states)|from)\b")
_FOR_SOME = re.compile(
    r"\W*(?:if you(?:'re| are| live)|for (?:those|employees|candidates)) (?:\w+ )?(?:in|near|within)\b"
)
# In prose this may offer a choice, or only explain the word "hybrid".
_EITHER = re.compile("hybrid/remote|remote/hybrid")
_LABEL = re.compile(
    r"\W{0,4}(?:(?:job |work(?:ing)? )?(?:location|type|model|mode|arrangement|setup)s?|workplace"
    r"|where|standort) ?(?:: ?|(?=\())"
)
_JOB_IS = re.compile(
    rf"\b(?:(?:{_JOB}|work) (?:is|will be|can be)|this is|and is(?= based)|you(?: will|'ll"
    rf"| can) (?:work|be working)"
    rf"|must (?:work|be able to work)|requir(?:ed to|es you to|es) (?:work|be)(?:ing)?) {_DEGREE}{_MODE}\b"
)
_MODE_JOB = re.compile(
    rf"\b{_MODE}(?:[- ](?:first|friendly|based|eligible))?(?:,? \(?(?:full[- ]time|part[- ]time|work"
    rf"|us)\)?)? {_JOB}\b(?!s| requirement)"
)
_REMOTE_OPTION = re.compile(
    rf"\b{_JOB}\b.{{0,90}}\bor (?:be |can be |work |in |from )?{_DEGREE}remote|^\W*(?:100 ?%"
    rf"|fully) remote(?:[,.!]|$)"
    r"|\bremote(?: (?:candidates|applicants|work|working|positions|roles))? (?:(?:is|are|will|may"
    r"|also|be|an) ){1,4}"
    r"(?:considered|welcome|possible|option|available)|\b(?:open to|consider) (?:\w+ ){0,2}remote\b"
    r"|\b(?:looking for|seeking|hiring) an? (?:fully )?remote (?!sens|access|control|monitor"
    r"|patient)|\boder (?:\w+ )?remote"
)
_THIS_JOB = re.compile(rf"\bthis (?:is |(?:[\w-]+,? ){{0,3}}{_JOB})")
_CONDITION = re.compile(
    r"\b(?:if|unless|or|for (?:those|candidates|employees)|near|within|outside|option|except)\b|/"
)
_HABIT = re.compile(
    r"\b(?:(?P<remote>(?:fully|100%|all|full)[- ]remote|remote[- ](?:first|only|company"
    r"|environment)|fully distributed|work from anywhere in"
    r"|làm việc từ xa)"
    r"|(?P<hybrid>hybride?[sn]? (?:setup|set-up|work(?!load|flow)|schedule|office|(?:in-office"
    r"|workplace|culture|policy|model\b"
    r"|arbeit))"
    r"|(?:travail|modelo|trabajo|trabalho) h[yí]brid|we work hybrid|télétravail partiel"
    r"|hybrid(?=\))|mobiles arbeiten|mobile office"
    r"|(?:regularly|partly|partially) work from home|home.?office.(?:möglich|option|tage))"
    rf"|(?P<onsite>(?:(?:fully|100%) (?:{_ONSITE}))|(?:{_ONSITE})(?:[- ]first)? (?:company|culture"
    rf"|team\b(?! (?:event|meet|off|gather|retreat|build)))|roles are (?:{_ONSITE}|in (?:\w+ ){{1,4}}office)"
    rf"|in[- ]office full[- ]time|(?:we (?:\w+ ){{0,2}}work|working|team) (?:{_ONSITE})(?! (?:with"
    rf"|at|event|meet))))"
)
_OTHER_SENSE = re.compile(
    r" (?:sensing|access|control|monitoring|patient|cloud|search|infra|of\b|between|mix|blend"
    r"|[\w/-]+ (?:and|&) [\w-]+ role)"
)
_BLENDED_JOB = re.compile(
    r" (?:that|which|where|combin|blend|span|bridg|sit|between|across|of\b|at the inter)|[:,] part\b"
)
# Said of the reader's past, of the hiring, or of only some of the staff.
_NOT_OF_THIS_JOB = re.compile(
    r"\bexperience (?:\w+ ){0,2}(?:in|with|working|managing|leading)\b|\binterview|\bsupporting\b"
    r"|\b(?:comfortable in|depending|abhängig|many people|some (?:of our )?(?:roles|teams|people))\b"
)

_AT_OFFICE = re.compile(rf"\boffices?\b|{_ONSITE}|\bhq\b|büro|vor ort|hybrid")
_COUNTS = {"one": 1, "two": 2, "three": 3, "four": 4, "five": 5, "six": 6, "once": 1, "twice": 2}
_DAYS_A_WEEK = re.compile(
    r"\b([1-6]|one|two|three|four|five|six|once|twice)\)?\+?[ -]?(?:[a-z-]{2,9} ){0,2}?"
    r"(?:(?:days?|times|x|tagen?|jours?|días)\b ?(?:[a-z-]+ ){0,4}?(?:/ ?)?(?:week|wk|woche|semaine|semana)"
    r"|(?<=ce )(?:a|per) week|days? (?:in|at|from|on)[ -]?(?:the |our )?(?:office|site|person))"
)
_SHARE_OF_TIME = re.compile(
    r"\b(?:[2-8]\d ?%|half) (?:(?:of )?(?:the |their |your )?(?:time|week)|in[- ]office|remote)"
)
_WHOLE_WEEK = re.compile(
    r"\bmon(?:day)? ?(?:-|to|through|thru) ?fri|(?:work|are|be) in (?:the |our )?(?:office|person) every ?day"
)
_WEEKDAYS = re.compile(rf"\b{_DAY}.{{1,12}}\b{_DAY}")
_PERK = re.compile(
    r"lunch|meal|snack|cater|breakfast|dinner|stipend|travel|customer|client|yoga|\bif your role"
    r"|(?:a|per|each) (?:year|quarter)"
)
_DAYS_AT_HOME = re.compile(r"remote|from home|wfh|home ?office|télétravail|teletrabajo")


def described_work_mode(description: Description) -> Claim | None:
    """The strongest claim; of equals, the first."""
    claims = [
        Claim(claim.strength, claim.work_mode, sentence.as_written, _is_plain(claim, sentence.lowered))
        for sentence in description.sentences("work_mode")
        if (claim := _claim(sentence.lowered))
    ]
    if denial := next((claim for claim in claims if claim.work_mode is None), None):
        at_work = [claim for claim in claims if claim.work_mode in ("hybrid", "onsite")]
        claims = [claim._replace(is_plain=claim.is_plain or denial.is_plain) for claim in at_work] or [denial]
    best = max(claims, key=lambda claim: claim.strength, default=None)
    if not best:
        return None
    # "An on-site role" with three office days a week is a hybrid one.
    days = [claim for claim in claims if claim.strength == Strength.OFFICE_DAYS]
    if best.work_mode == "onsite" and {claim.work_mode for claim in days} == {"hybrid"}:
        return best._replace(work_mode="hybrid", words=days[0].words)
    is_disputed = any(each.strength == best.strength and each.work_mode != best.work_mode for each in claims)
    return best._replace(is_plain=False) if is_disputed else best


def _is_plain(claim: Claim, sentence: str) -> bool:
    is_about_the_job = claim.strength in (Strength.ABOUT_THE_JOB, Strength.OFFICE_DAYS)
    return is_about_the_job and bool(_THIS_JOB.search(sentence)) and not _CONDITION.search(sentence)


# A company repeats most of these sentences in every posting.
@lru_cache(maxsize=4096)
def _claim(sentence: str) -> Claim | None:
    if "#" in sentence and (tag := _TAG.search(sentence)):
        return Claim(Strength.TAG, _mode_of(tag))
    if _FOR_SOME.match(sentence) or (_EITHER.search(sentence) and not _LABEL.match(sentence)):
        return None
    by_days = _mode_by_days(sentence)
    if "remote" in sentence and _NOT_REMOTE.search(sentence) and not _ELSEWHERE.search(sentence):
        return Claim(Strength.ABOUT_THE_JOB, by_days or _mode_named_beside_denial(sentence))
    if stated := _stated_for_job(sentence):
        is_choice = stated == "remote" and " or " in sentence
        return Claim(Strength.ABOUT_THE_JOB, stated if is_choice else by_days or stated)
    if by_days:
        claim = Claim(Strength.OFFICE_DAYS, by_days)
    elif (habit := _HABIT.search(sentence)) and not _is_for_a_while(sentence):
        claim = Claim(Strength.COMPANY_HABIT, _mode_of(habit))
    else:
        return None
    return None if _NOT_OF_THIS_JOB.search(sentence) else claim


def _mode_of(match: re.Match[str]) -> WorkMode:
    return cast(WorkMode, match.lastgroup)


def _mode_named_beside_denial(sentence: str) -> WorkMode | None:
    if "hybrid" in sentence and "or hybrid" not in sentence:
        return "hybrid"
    return "onsite" if re.search(_ONSITE, sentence) else None


def _is_for_a_while(sentence: str) -> bool:
    return bool(
        re.search(
            r"\b(?:weeks?|days|months?) (?:\w+ ){0,4}(?:a|per|each|every) (?:year|summer)"
            r"|(?:up to|for) \w+ (?:weeks|days|months)",
            sentence,
        )
    )


def _stated_for_job(sentence: str) -> WorkMode | None:
    label = _LABEL.match(sentence)
    if label or (len(sentence) < 40 and not sentence.endswith(":") and looks_like_place(sentence)):
        return read_location(sentence[label.end() if label else 0 :]).work_mode
    if "remote" in sentence and _REMOTE_OPTION.search(sentence) and not _is_for_a_while(sentence):
        return "remote"
    for pattern in (_JOB_IS, _MODE_JOB):
        match = pattern.search(sentence)
        if not match or _OTHER_SENSE.match(sentence, match.end()) or _is_for_a_while(sentence):
            continue
        if match["hybrid"] and _blends_two_jobs(sentence, match):
            continue
        # "For remote roles..." and "if this is an on-site role" are about postings in general.
        if not re.search(r"\b(?:if|unless|whether|not|n't)\b[^,]*$", sentence[: match.start()]):
            return _mode_of(match)
    return None


def _blends_two_jobs(sentence: str, match: re.Match[str]) -> bool:
    """As in "a hybrid role combining sales and engineering"."""
    rest = sentence[match.end() :].removeprefix(" role")
    is_blend = _BLENDED_JOB.match(rest) or re.search(r"^this hybrid role|\w+ \+ \w+ hybrid role", sentence)
    return bool(is_blend) and not re.search(r"office|remote|home|site|week|based|person|locat", rest)


def _mode_by_days(sentence: str) -> WorkMode | None:
    if not any(
        word in sentence for word in ("day", "week", "%", "half", "tag", "jour", "días", "thu", "fri")
    ):
        return None
    at_office = _AT_OFFICE.search(sentence.replace("home office", ""))
    if not (at_office or _DAYS_AT_HOME.search(sentence)):
        return None
    days = _DAYS_A_WEEK.search(sentence)
    if _PERK.search(sentence, 0, days.end() + 10 if days else len(sentence)):
        return None
    if days:
        if (_COUNTS.get(days[1]) or int(days[1])) < 5:
            return "hybrid" if at_office or not re.search(r"work ?week|day week", days[0]) else None
        return "onsite" if at_office else None
    if not at_office or "office hours" in sentence:
        return None
    if _WHOLE_WEEK.search(sentence):
        return None if _DAYS_AT_HOME.search(sentence) or "hybrid" in sentence else "onsite"
    return "hybrid" if _WEEKDAYS.search(sentence) or _SHARE_OF_TIME.search(sentence) else None
