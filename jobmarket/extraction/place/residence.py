"""Where a description says that a remote worker must live."""

import re
from functools import cache
from typing import NamedTuple

from jobmarket.extraction.place.location import read_location
from jobmarket.extraction.place.mentions import leading_places
from jobmarket.extraction.place.vocabulary import vocabulary
from jobmarket.extraction.sentences import SentenceFinder, lower_in_place

_LIVES = r"(?:based|located|resid(?:e|ing|ents?)|live|living)"
_LEADS_TO_PLACES = re.compile(
    rf"\b(?:(?:must|needs? to|required to|have to|should|can|may) (?:be |currently |physically |an? "
    rf"|legal ){{0,3}}{_LIVES}"
    rf"|(?:open to|only|accepting|hiring|considering) (?:\w+ )?(?:candidates|applicants|people"
    rf"|those)(?: who are| who)?(?: {_LIVES})?"
    r"|must (?:be|have) (?:legally |the )?(?:authori[sz]ed|eligible|right) to work"
    r"|(?:role|position|job) is (?:fully |100% )?remote(?:ly)?|remote (?:role|position|job)(?: based)?"
    r"|(?:fully|100%) remote)"
    r",? (?=(?:anywhere|in|within|from|of|across)\b)"
    r"|\blocation: (?=(?:fully |100% )?remote)"
)
_WORLDWIDE = re.compile(
    r"\b(?:anywhere (?:in|around) the (?:world|globe)|remote\W{1,3}(?:worldwide|global(?:ly)?\W*$)"
    r"|hire (?:globally|worldwide))"
)
_LIMITED_PERK = re.compile(
    r"\b(?:days?|weeks?|months?|up to|not|customers?|users?|almost|allowance|stipend)\b"
)
_ABOUT_WORKING = re.compile(r"\b(?:work|remote|based|located|live|hire)")
_ASIDE = re.compile(r"\b(?:if|salary|pay|compensation|benefits|not|cannot)\b")
_LONGEST_LIST = 160


class Residence(NamedTuple):
    countries: tuple[str, ...] = ()
    is_worldwide: bool = False


@cache
def _finder() -> SentenceFinder:
    return SentenceFinder(vocabulary("keywords")["residence"])


def described_residence(description: str) -> Residence:
    lowered = lower_in_place(description)
    is_worldwide = False
    for start, end in _finder().spans(lowered):
        sentence = lowered[start:end]
        lead = _LEADS_TO_PLACES.search(sentence)
        if lead and not _ASIDE.search(sentence, 0, lead.start()):
            # In its own letter case, which tells "US" from "us".
            places = leading_places(description[start + lead.end() : end][:_LONGEST_LIST])
            found = read_location(places)
            if countries := found.remote_countries or found.countries:
                return Residence(countries)
        if _WORLDWIDE.search(sentence) and _ABOUT_WORKING.search(sentence):
            is_worldwide = is_worldwide or not _LIMITED_PERK.search(sentence)
    return Residence(is_worldwide=is_worldwide)
