"""Tells the technology from the ordinary word: Spark from "spark ideas"."""

import re
from enum import Enum, auto

from jobmarket.extraction.skills.matcher import Mention
from jobmarket.extraction.skills.vocabulary import NAME_DROPPING, Needs

# Every test looks at this many characters at most, which keeps the time linear.
_WINDOW = 48
_LONGEST_GAP = 32

_CONJUNCTION = r"(?:and ?/ ?or|and|or|und|oder|et|ou|y|e|và|hoặc|vs\.?)"
_LIST_GAP = re.compile(rf"(?: ?v?[\d.]+\+?)?[ ()]*[,/|&+;·•(]?[ (]*(?:{_CONJUNCTION} )?", re.IGNORECASE)
# One item that the vocabulary doesn't know may stand in between.
_WIDE_LIST_GAP = re.compile(
    rf"\)? ?[,/] ?[A-Z][\w.]*(?: [A-Z]\w*)? ?(?:[,/] ?(?:{_CONJUNCTION} )?|{_CONJUNCTION} )"
)
_ITEM_END = re.compile(rf" ?(?:[,/|;()\n·•]|\.(?!\w)|$)| (?:{_CONJUNCTION}|etc|[&+]) ?\b")
_MAKER = re.compile(
    r"\b(?:apache|aws|amazon|azure|google|microsoft|ms|hashicorp|twilio|adobe) $", re.IGNORECASE
)
_CUE_BEFORE = re.compile(
    r"\b(?:(?:experience|experienced|proficien\w+|fluen\w+|expertise|expert|familiar\w*|knowledge|skills?"
    r"|skilled|written|write|writing|built|programming|coding|code|develop\w*|services|backend|models"
    r"|pipelines|analysis|years|preferably|ideally|primarily|mostly|scratch) (?:in|with|of|using)"
    r"|using|(?:we|you) (?:use|write)|languages (?:like|such as)|(?:back|front)-?end:?"
    r"|(?:stack|languages?|tools|technologies|skills) ?(?::|is)|(?:engineer|developer) ?[,(–-]"
    r"|(?:erfahrung|kenntnisse) (?:mit|in)|maîtrise de|experi[eê]ncia (?:con|com|en|em)"
    r"|thành thạo|ngôn ngữ|advanced|embedded|modern|idiomatic) ?$",
    re.IGNORECASE,
)
_CUE_AFTER = re.compile(
    r"(?: software| web(?: application)?)?[ -](?:developers?|devs?|engineers?|programm\w+|language|code"
    r"|codebase|backends?|frontends?|microservices?|sdks?|apis?|clusters?|jobs|dags?|scripts?|scripting"
    r"|librar(?:y|ies)|packages|dashboards?|queries|cookbooks|proficiency|kenntnisse|spreadsheets?"
    r"|formulas|functions|charts|components|hooks|services|administrat\w+)\b",
    re.IGNORECASE,
)
_WEAK_CUE_AFTER = re.compile(
    r" ?(?:[,/:;()|\n.]|$)|[ -](?:(?i:experience|skills|knowledge|expertise|certifi\w+|data|architect|admin"
    r"|consultant|analyst|specialist|expert|models?|modell?ing|pipelines?|development|methodolog\w+"
    r"|integrations?)|is|as|runs|powers|for|preferred|required|\d\d?)\b"
)
_DETERMINER = re.compile(r"\b(?:a|the|our|your|every) $", re.IGNORECASE)
_OTHER_SENSE = re.compile(
    r"(?:go[ ‑-](?:to|live|getter|beyond|above|ahead|forward)|go ?/ ?no|r ?& ?[a-z]"
    r"|[cr][ ‑-](?:levels?|suite|corp)|monte carlo (?:simulation|method|tree)s?|excel (?:at|in an?)"
    r"|react (?:quickly|calmly)|ts ?/ ?sci|spring (?:20\d\d|break|semester)|spark (?:capital|hire)"
    r"|swift (?:pay|messag|transfer)\w*|c\.v|rust belt|rag (?:status|rating|report)\w*"
    r"|emr (?:system|software)s?)\b",
    re.IGNORECASE,
)
_OTHER_SENSE_BEFORE = re.compile(
    r"(?:\b(?:series|class|part|type|grade|vitamin|usb|six|no)[ -]|\w[&'’]|\b[A-Z]\.)$", re.IGNORECASE
)
_RUN_OF_NAMES = re.compile(r"(?:,? (?:and |or |& )?[a-z]?[A-Z\d](?:[\w&'™®-]|\.(?=\w)){0,30}){1,30}")
_SENTENCE_OPENING = re.compile(r"(?:^|[\n.!?:•*·–—|-])[^\w,/(]*$")
_CLAUSE_END = re.compile(r"[\n.!?:|]")
_ORDINARY_WORD = re.compile(r"\b(?!(?:and|the|for|with|from|our|your|into)\b)[a-z]{3}")


class _Verdict(Enum):
    YES = auto()
    NO = auto()
    IF_LISTED = auto()


def technical_mentions(text: str, mentions: list[Mention], trusts_capitals: bool = False) -> list[Mention]:
    mentions = _without_dropped_names(text, mentions)
    verdicts = [
        _Verdict.YES if each[2].needs is Needs.NOTHING else _judge(text, each, trusts_capitals)
        for each in mentions
    ]
    if _Verdict.IF_LISTED in verdicts:
        _settle_lists(text, mentions, verdicts)
    return [mention for mention, verdict in zip(mentions, verdicts, strict=True) if verdict is _Verdict.YES]


def _without_dropped_names(text: str, mentions: list[Mention]) -> list[Mention]:
    """Nobody is asked for a skill in "trusted by Figma, Datadog and Ramp"."""
    kept = []
    names_end = 0
    for mention in mentions:
        start, end, spelling = mention
        if spelling.category == NAME_DROPPING:
            names = _RUN_OF_NAMES.match(text, end)
            names_end = names.end() if names else end
        elif start >= names_end:
            kept.append(mention)
    return kept


def _judge(text: str, mention: Mention, trusts_capitals: bool) -> _Verdict:
    start, end, spelling = mention
    written = text[start:end]
    is_cased = written == spelling.text or (written[0].isupper() and not spelling.text.isupper())
    if not is_cased:
        # In lower case it is the ordinary word, unless it is a whole item: "python, go, rust".
        return _Verdict.IF_LISTED if _ITEM_END.match(text, end) else _Verdict.NO
    before = text[max(0, start - _WINDOW) : start]
    if _OTHER_SENSE.match(text, start) or _OTHER_SENSE_BEFORE.search(before[-9:]):
        return _Verdict.NO
    if spelling.needs is Needs.CAPITAL and (
        trusts_capitals
        or not _is_capital_anyway(before, text[end : end + _WINDOW])
        or (_WEAK_CUE_AFTER.match(text, end) and not _DETERMINER.search(before[-7:]))
    ):
        return _Verdict.YES
    if _CUE_AFTER.match(text, end) or _MAKER.search(before[-12:]) or _CUE_BEFORE.search(before[-26:]):
        return _Verdict.YES
    return _Verdict.IF_LISTED


def _is_capital_anyway(before: str, after: str) -> bool:
    """At the start of a sentence and in a headline, every word has one."""
    if _SENTENCE_OPENING.search(before[-6:]):
        return True
    clause = f"{_CLAUSE_END.split(before)[-1]} {_CLAUSE_END.split(after)[0]}"
    return not _ORDINARY_WORD.search(clause)


def _settle_lists(text: str, mentions: list[Mention], verdicts: list[_Verdict]) -> None:
    """Accept the doubtful items of each list that has a sure item, or several that are written as names."""
    lists: list[list[int]] = []
    for index, mention in enumerate(mentions):
        if verdicts[index] is _Verdict.NO:
            continue
        if lists and _are_listed_together(text, mentions[lists[-1][-1]], mention):
            lists[-1].append(index)
        else:
            lists.append([index])
    for items in lists:
        if len(items) == 1:
            continue
        if any(verdicts[item] is _Verdict.YES for item in items) or _vouch_for_each_other(
            text, [mentions[item] for item in items]
        ):
            for item in items:
                verdicts[item] = _Verdict.YES


def _vouch_for_each_other(text: str, items: list[Mention]) -> bool:
    names = {spelling for start, _, spelling in items if text[start].isupper()}
    if len(names) != 2:
        return len(names) > 2
    first, second = names
    return first.category == second.category or Needs.CAPITAL in (first.needs, second.needs)


def _are_listed_together(text: str, first: Mention, second: Mention) -> bool:
    if second[0] - first[1] > _LONGEST_GAP:
        return False
    gap = text[first[1] : second[0]]
    if "\n" in gap:
        # One item a line.
        return not gap.strip("\n -*•") and text[second[1] : second[1] + 1] in ("", "\n")
    return bool(_LIST_GAP.fullmatch(gap) or _WIDE_LIST_GAP.fullmatch(gap))
