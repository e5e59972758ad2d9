"""The years of experience that a posting requires."""

import re
from functools import lru_cache

from jobmarket.extraction.parts import Description

_NUMBER_WORDS = (  # noqa: SIM905
    "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen "
    "seventeen eighteen nineteen twenty"
).split()
_NUMBER = rf"\d{{1,2}}(?:[.,]5)?|{'|'.join(_NUMBER_WORDS)}"
_UNIT = re.compile(r"(?:years?|yrs?|yoe|jahren?|ans|années|años|anos|năm)\b")
_AMOUNT = re.compile(
    rf"(?<![\w.,$€£])({_NUMBER})(?: ?\(\d+\+?\))?\)?\+? ?(?:(?:-|to|or|à|a|bis) ?(?:{_NUMBER}))? ?"
    r"(?:\+|plus|or more)? ?$"
)
_EXPERIENCE = re.compile(r"experi[eê]n|expérience|erfahrung|kinh nghiệm|\bexp\b|yoe|track record|background")
_DOING_WORK = re.compile(r"'? (?:(?:of|in|as|with|at)\b|[a-z]+ing\b)")
_NOT_EXPERIENCE = re.compile(
    r"'? (?:ago|old|of age|or older|in a row|running|vest|cliff|warranty|(?:\w+ )?degree|combined"
    r"|of (?:runway|college|university|study)|in and\b"
    # "8 years in business", but not "8 years in business development".
    r"|(?:of (?:service|employment|tenure|growth|history|operation)|in(?: business)?)(?![\w/]| [\w&]))"
)
_ABOUT = r"(?: (?:over|the|more than|about|just|almost|nearly))? $"
_NOT_ASKED = re.compile(
    rf"\b(?:after|every|within|past|last|next|first|in|up to|less than|under|no more than"
    rf"|nearly|our){_ABOUT}|(?<!you've )(?<!have )\bspent $|\b(?:founded|founders?|backed|combined"
    rf"|collective|prefer)\b"
)
# Whoever has the years must be the reader: "Acme has 12 years", "We are a team with 30 years".
_SOMEONE_HAS = re.compile(
    rf"\w(?: has| have|'ve| brings?| boasts){_ABOUT}|^with (?:over|more than) $"
    r"|\b(?:we(?:'re| are| have|'ve)|my|our team)\b"
)
_FOR = re.compile(rf"\bfor{_ABOUT}")
_THE_READER = re.compile(
    r"\b(?:you|who|candidates?|applicants?|person|someone|individual|must|should|to have|hir[ei]"
    r"|looking|seek|need)"
)
_REQUIREMENT_OPENING = re.compile(
    r"\W*$|.*\b(?:least|minimum|min|mindestens|have|has|bring|requires?|need|with|possess|you|looking for)\b"
    r"|.*[:(-] ?$"
)
_AT_LEAST = ("at least ", "minimum ", "minimum of ")
_ALTERNATIVE = re.compile(
    r"\b(?:senior|staff|principal|level|degree|bachelor|master|ph\.?d|[bm]s)|^\W*or\b|\bor$"
)
_MOST_YEARS = 20


def described_years(description: Description) -> tuple[int, str] | None:
    """Every line of a list of requirements must be met, so the largest counts. Elsewhere it is the first."""
    asked: list[tuple[int, str]] = []
    for sentence in description.sentences("years"):
        for years, offset in years_in(sentence.lowered):
            part = description.part_at(sentence.start + offset)
            # A list item after a heading that was not recognised is still a requirement.
            is_aside = part in ("employer", "benefits", "legal") and offset > len("- at least ")
            if part != "welcome" and not is_aside and (not asked or part == "required"):
                asked.append((years, sentence.as_written))
                break
    if len(asked) > 1 and any(_ALTERNATIVE.search(words.lower()) for _, words in asked):
        return asked[0]
    return max(asked, key=lambda pair: pair[0], default=None)


@lru_cache(maxsize=2048)
def years_in(sentence: str) -> list[tuple[int, int]]:
    """Each amount of experience that is asked of the reader, and where it stands."""
    found = []
    for unit in _UNIT.finditer(sentence):
        amount = _AMOUNT.search(sentence, max(unit.start() - 24, 0), unit.start())
        if not amount or _NOT_EXPERIENCE.match(sentence, unit.end()):
            continue
        before = sentence[: amount.start()]
        years = _NUMBER_WORDS.index(amount[1]) if amount[1].isalpha() else int(re.split("[.,]", amount[1])[0])
        is_someone_elses = (_SOMEONE_HAS.search(before) and not _THE_READER.search(before)) or (
            _FOR.search(before) and "you" not in before and "looking" not in before
        )
        if years > _MOST_YEARS or is_someone_elses or _NOT_ASKED.search(before):
            continue
        if _EXPERIENCE.search(sentence, max(amount.start() - 40, 0), unit.end() + 80) or (
            ("+" in amount[0] or before.endswith(_AT_LEAST) or _DOING_WORK.match(sentence, unit.end()))
            and _REQUIREMENT_OPENING.match(before)
        ):
            found.append((years, amount.start()))
    return found
