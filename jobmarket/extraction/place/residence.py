"""Where a description says that a remote worker may live, and where not."""

import re
from typing import NamedTuple

from jobmarket.extraction.parts import Description, Sentence
from jobmarket.extraction.place.location import read_location
from jobmarket.extraction.place.mentions import leading_places

_LIVES = r"(?:based|located|resid(?:e|ing|ents?)|live|living)"
_PEOPLE = r"(?:candidates|applicants|people|those|residents)"
_LEADS_TO_PLACES = re.compile(
    rf"\b(?:(?P<binding>(?:must|needs? to|required to|have to) (?:be |currently |physically |an? "
    rf"|legal ){{0,3}}"
    rf"{_LIVES}|only (?:\w+ ){{0,2}}{_PEOPLE}(?: who are| who)?(?: {_LIVES})?|only hir(?:e|ing))"
    rf"|(?:should|can|may|you are|you're) (?:be )?{_LIVES}|^\W*remote"
    rf"|(?:open to|accepting|hiring|considering) (?:\w+ )?{_PEOPLE}(?: who are| who)?(?: {_LIVES})?"
    r"|must (?:\w+ ){1,4}(?:authori[sz](?:ed|ation)|eligible|right) to work"
    r"|(?:work|based|located)(?= (?:from )?anywhere (?:with)?in)"
    r"|(?:role|position|job) is (?:open|(?:fully |100% )?remote(?:ly)?)|(?:work|done|performed) remotely"
    rf"|remote (?:role|position|job)(?: {_LIVES})?|(?:fully|100%) remote)"
    r",? (?=(?:anywhere|in|within|from|of|across)\b)"
    r"|\blocation: (?=(?:fully |100% )?remote)"
)
_PLACES_ONLY = re.compile(
    rf"\W*(?:open to |must be )?(?P<places>.{{2,40}}?)[ -](?:(?:based )?{_PEOPLE} only|based only|only\W*$"
    r"|residency (?:is )?required|based\W*$)"
)
_BASED_JOB = re.compile(
    r"\b(?:this is an? (?:(?:fully )?remote,? )?|open to |must be )(?P<places>[\w.]+)[ -]based\b"
)
_LEADS_TO_EXCLUDED = re.compile(
    r"\b(?:except(?: for)?|excluding|with the exception of|(?:cannot|can't|unable to|not(?: able to)?) "
    rf"(?:currently )?(?:hire|employ|accept|consider|open|available)(?: to)?(?: {_PEOPLE})?(?: {_LIVES})?"
    r"(?= in| from| of))(?: in| from| of)? (?:the )?"
)
# Working hours are no place: "in Germany and work European hours".
_NEXT_DEMAND = re.compile(r",? (?:(?:and|to|but) (?:work|be|overlap|within)|with)\b")
_WORLDWIDE = re.compile(
    r"\b(?:anywhere (?:in|around) the (?:world|globe)|remote\W{1,3}(?:worldwide|global(?:ly)?\W*$)"
    r"|hire (?:globally|worldwide))"
)
_FOR_A_WHILE = re.compile(r"\b(?:days?|weeks?|months?|up to|allowance|stipend)\b")
_NOT_FOR_ALL = re.compile(r"\b(?:not|customers?|users?|almost)\b")
_ABOUT_WORKING = re.compile(
    r"\b(?:work|remote|based|located|live|hir[ei]|open|employ\b|candidates|applicants)"
)
_PAY = re.compile(r"\b(?:salary|pay|compensation|benefits|insurance|401|leave|equity)")
_HIRES_OTHERWISE = re.compile(r"employer of record|\beor\b|contractor|directly")
_ASIDE = re.compile(rf"\b(?:if|not|cannot|customers|whether)\b|{_PAY.pattern}")
_LONGEST_LIST = 160


class Residence(NamedTuple):
    countries: tuple[str, ...] = ()
    is_worldwide: bool = False
    words: str | None = None
    # A demand, and not an example of where one may live.
    is_binding: bool = False


def described_residence(description: Description) -> Residence:
    """The first demand, or else the first offer."""
    stated = [
        each for sentence in description.sentences("residence") if (each := _stated(sentence, description))
    ]
    return max(stated, key=lambda each: (each.is_binding, bool(each.countries)), default=Residence())


def excluded_countries(description: Description) -> dict[str, str]:
    """Each with the words that leave it out."""
    excluded: dict[str, str] = {}
    for sentence in description.sentences("exclusion"):
        lead = _LEADS_TO_EXCLUDED.search(sentence.lowered)
        # In "except Germany, where we hire directly", the exception is to something else.
        is_about_place = _ABOUT_WORKING.search(sentence.lowered) and not _PAY.search(sentence.lowered)
        if lead and is_about_place and not _HIRES_OTHERWISE.search(sentence.lowered):
            found = read_location(f"except {_places_from(sentence, lead.end())}")
            excluded |= dict.fromkeys(found.excluded, sentence.as_written)
    return excluded


def _places_from(sentence: Sentence, start: int) -> str:
    # In its own letter case, which tells "US" from "us".
    return leading_places(_NEXT_DEMAND.split(sentence.as_written[start : start + _LONGEST_LIST])[0])


def _stated(sentence: Sentence, description: Description) -> Residence | None:
    lowered, places, is_binding = sentence.lowered, "", True
    if (lead := _LEADS_TO_PLACES.search(lowered)) and not _ASIDE.search(lowered, 0, lead.start()):
        is_binding = bool(lead["binding"])
        places = _places_from(sentence, lead.end()) if is_binding or not _FOR_A_WHILE.search(lowered) else ""
    elif based := _BASED_JOB.search(lowered):
        places = sentence.as_written[slice(*based.span("places"))]
        is_binding = "must" in based[0] or "only" in lowered
    elif (only := _PLACES_ONLY.match(lowered)) and description.part_at(sentence.start) != "benefits":
        named = sentence.as_written[slice(*only.span("places"))]
        places = named if leading_places(named) == named else ""
    found = read_location(places)
    if countries := found.remote_countries or found.countries:
        return Residence(countries, False, sentence.as_written, is_binding)
    is_limited = _FOR_A_WHILE.search(lowered) or _NOT_FOR_ALL.search(lowered)
    if _WORLDWIDE.search(lowered) and _ABOUT_WORKING.search(lowered) and not is_limited:
        return Residence((), True, sentence.as_written)
    return None
