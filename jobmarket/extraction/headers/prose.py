"""Title-shaped phrases anywhere in a sentence about hiring, however it is worded."""

import re
from collections.abc import Iterator

from jobmarket.extraction.headers.disciplines import disciplines_listed
from jobmarket.extraction.headers.splitting import DASH, SENTENCE_END, mask_brackets, without_links
from jobmarket.extraction.headers.titles import split_titles

_LONGEST_OFFER = 300
_CUE = re.compile(
    r"\b(?:hiring(?! managers?| process)|to hire|seeking|recruiting|look ?out to"
    r"|(?:looking|searching|look ?out) (?:for|to (?:add|fill|bring on))"
    r"|need is for|(?:open|priority|available) (?:roles?|positions?)|openings?"
    r"|(?:roles|positions)(?= in | across |[^:.]{0,30}:))\b",
    re.IGNORECASE,
)
_NO_OFFER = re.compile(
    r"(?:\b(?:not|longer|no|customers|clients|companies|users)|n['\u2019]t) (?:\w+ )?$", re.IGNORECASE
)
# What follows these are colleagues, customers or a candidate's past.
_OTHER_PEOPLE = re.compile(
    r"\b(?:who|that|which|with|alongside|by|not|like|experience|background|help\w*|support(?:s|ing)"
    r"|serv(?:e|ing)|because|since|so|while|our(?! first)|their|team of"
    r"|report\w* to|join\w*|to (?:work|build|lead|manage|mentor|support|own|make|enable|empower)"
    r"|for(?! an? ))\b",
    re.IGNORECASE,
)
_FUNCTION_WORD = (
    r"(?:an?|the|our|their|your|we|re|are|is|to|for|from|of|in|on|at|as|across|and|or|but|also|both|all"
    r"|including|especially|particularly|mostly|strong|more)"
)
_MODIFIER = rf"(?!{_FUNCTION_WORD} )[\w+#./-]{{1,25}}"
_TITLE = re.compile(
    rf"(?<![\w+#./-])(?:{_MODIFIER}(?:,? (?:and|or|&) |, | )){{0,5}}{_MODIFIER} "
    r"(?:engineer|developer|programmer|scientist|analyst|designer|researcher|architect|swe)s?\b"
    r"(?! (?:tool|experience|platform|productivity))",
    re.IGNORECASE,
)
_FIELDS_FOLLOW = re.compile(r"\b(?:across|in|for|about|including|spanning):? |: | - ", re.IGNORECASE)
_FIELDS_END = re.compile(
    rf" (?:to|in|at|for|who|with|across|roles|positions)\b|{DASH.pattern}|[|:]", re.IGNORECASE
)
_OWN_TRADE = re.compile(
    r"\bsoftware (?:development|engineering)(?= (?:company|firm|organi[sz]ation|studio|shop|consultancy)\b)",
    re.IGNORECASE,
)


def is_own_offer(text: str, position: int) -> bool:
    """False where the hiring at `position` is denied, or is somebody else's."""
    return not _NO_OFFER.search(text[max(position - 30, 0) : position])


def titles_in_prose(lines: list[str]) -> list[str]:
    return [
        title
        for offer in _offers(lines)
        for match in _TITLE.finditer(offer)
        for title in split_titles(match[0])
    ]


def disciplines_in_prose(lines: list[str]) -> list[str]:
    """The longest list of fields: "We are hiring across Backend, ML and Design"."""
    longest: list[str] = []
    for offer in _offers(lines):
        for start in [0, *(match.end() for match in _FIELDS_FOLLOW.finditer(offer))]:
            rest = offer[start:]
            end = _FIELDS_END.search(mask_brackets(rest))
            longest = max(longest, disciplines_listed(rest[: end.start()] if end else rest), key=len)
    return longest


def own_trade(text: str) -> list[str]:
    """A software house that names no job is taken to hire for its trade."""
    return _OWN_TRADE.findall(text)[:1]


def _offers(lines: list[str]) -> Iterator[str]:
    """From each word of hiring to the next, or to where the sentence turns to other people."""
    for sentence in (sentence for line in lines for sentence in SENTENCE_END.split(without_links(line))):
        cues = list(_CUE.finditer(sentence))
        for cue, end in zip(cues, [*(cue.start() for cue in cues[1:]), len(sentence)], strict=False):
            if is_own_offer(sentence, cue.start()):
                offer = sentence[cue.end() : end][:_LONGEST_OFFER].removeprefix(" for")
                yield _OTHER_PEOPLE.split(offer, maxsplit=1)[0]
