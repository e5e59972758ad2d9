"""The part of a description that a line opens."""

import re
from functools import lru_cache
from typing import Literal, cast

# "untitled" is text under no heading that is known here.
Part = Literal["untitled", "employer", "job", "required", "welcome", "benefits", "legal"]

LONGEST_HEADING = 70
_ASKED = r"(?:qualifications?|requirements?|skills?|experience|attributes|competencies|knowledge)"
_OPENINGS = {
    "required": rf"(?:(?:minimum|desired(?= skills (?:and|&) exp)|basic|required|key|job|general"
    rf"|essential|technical|your|core) )?{_ASKED}"
    rf"(?:(?:,| and| &| ?/) ?{_ASKED})*(?: required| needed)?$|required$|essential$|must.haves?|about you"
    r"|who you are|you (?:have|are|bring|should have)$|your (?:profile|background)|(?:the )?ideal candidate"
    r"|wh(?:at|o) (?:we(?:'re| are)? look|you(?:'ll| will)? (?:bring|need|have))|we're looking for"
    r"|you.{0,30}(?:fit|thrive|apply|great|right).{0,20} if|(?:dein|ihr|votre|ton|tu) p(?:ro|er)fil|profil\b"
    r"|qualifikation|anforderungen|(?:was|das) (?:du|bringst)|requisitos|yêu cầu",
    "welcome": rf"(?:preferred|desired(?! skills (?:and|&) exp)|desirable|ideal|additional desired"
    rf"|bonus)(?: \S+)?(?: {_ASKED}.*|$)"
    r"|(?:\w+ )?(?:nice|good|great).to.haves?|(?:bonus|extra|brownie) (?:points|credit|if)|pluse?s?$"
    r"|even better|it(?:'s| is|'d be| would be) (?:a plus|a bonus|great|nice)|.{0,30}(?:stand out"
    r"|sets? you apart|would make you)"
    r"|wünschenswert|von vorteil|deseable|diferenciais|ưu tiên",
    "benefits": r"(?:(?:our|the|compensation|pay|salary|perks)(?: and| &|,)? )?(?:benefits|perks)"
    r"|compensation$"
    r"|what we (?:offer|provide)|we offer|what(?:'s in it for you| you(?:'ll| will)? get)"
    r"|why (?:join|work|you'll love working)|wir bieten|was wir (?:dir |ihnen )?bieten|avantages|quyền lợi",
    "legal": r"(?:\w+ )?(?:equal (?:employment )?opportunit|eeo\b|privacy (?:notice|policy|statement))"
    r"|disclaimer|(?:reasonable )?accommodations?$|datenschutzhinweis",
    "job": r"(?:about )?(?:the|this|your) (?:role|job|position|opportunity|team|work|impact|mission"
    r"|internship)"
    r"|(?:(?:key|core|your|main|job) )?(?:responsibilities|duties|tasks)|(?:role|position"
    r"|job) (?:overview|summ)"
    r"|what you(?:'ll| will)? (?:do|be|work)|in this role|you will$|(?:our |the )?(?:\w+ )?(?:tech )?stack$"
    r"|(?:deine |ihre )?aufgaben|(?:vos |tes )?missions$|mô tả công việc",
    "employer": r"about (?!.*(?:role|team|job|position))|who we are|(?:our|the) (?:company|mission"
    r"|story|values"
    r"|culture)$|company (?:overview|description)|über uns|qui sommes",
}
_HEADING = re.compile("|".join(f"(?P<{part}>{words})" for part, words in _OPENINGS.items()))
_WITHOUT_DECORATION = re.compile(r"[^\W_ℹ](?:.*[^\W_])?")
_MOST_UNMARKED_WORDS = 7


@lru_cache(maxsize=8192)
def part_opened_by(line: str, current: Part) -> Part:
    """`line` is short. It is a heading by its words, or by its form, which at least ends the part before."""
    if line.startswith(("- ", "• ", "* ")) and not line.endswith(":"):
        return current
    found = _WITHOUT_DECORATION.search(line.lower().replace("’", "'"))
    words = found[0] if found else ""
    is_marked = line.endswith(":") or (line.isupper() and " " in words)
    # "Nice to have: Kafka" speaks for its own line only.
    if not is_marked and (": " in words or line.endswith(".") or words.count(" ") >= _MOST_UNMARKED_WORDS):
        return current
    if heading := _HEADING.match(words):
        return cast(Part, heading.lastgroup)
    # Requirements and duties have headings of their own inside. The employer's part is prose, with no lists.
    if current in ("employer", "legal") or (is_marked and current in ("welcome", "benefits")):
        return "untitled"
    return current
