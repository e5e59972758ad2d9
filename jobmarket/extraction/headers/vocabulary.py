"""The words by which a job title is told from the text around it."""

import re

from jobmarket.extraction.headers.splitting import mask_brackets

# The last word of a title, which a list can share: "Backend and Data Engineers".
_SHARED_NOUNS = (
    r"(?:engineer|eng|developer|dev|programmer|scientist|analyst|architect|designer|manager|researcher"
    r"|lead|leader|director|specialist|administrator|executive|intern|consultant|technician|advocate"
    r"|representative|writer|officer|associate|coordinator|strategist|expert|hacker|swe|sde)s?|engineering"
)
_WHOLE_TITLES = (
    r"(?:sre|cto|cfo|coo|cmo|cpo|ciso|dba|sdr|bdr|ae|pm|tpm|fde|sdet|mle|sysadmin|marketer|recruiter"
    r"|statistician|mathematician|physicist|accountant|postdoc|tester|co-?founder|generalist|professor"
    r"|wrangler)s?"
    r"|devops|devrel|gtm|developer relations|technical staff|chief of staff"
)
SHARED_NOUN = re.compile(rf"\b(?:{_SHARED_NOUNS})\b", re.IGNORECASE)
LEADER_OF = re.compile(r"\b(?:head of|vp|vice president|director of)\b", re.IGNORECASE)
JOB_NOUN = re.compile(rf"(?<![.\w])(?:{_WHOLE_TITLES}|{_SHARED_NOUNS}|head of|vp)\b(?!\.\w)", re.IGNORECASE)
_AFTER_NOUN = re.compile(
    r"$| ?[,/&+#\0-]| (?:and|or|in|for|at|of|[IV]+|\d"
    r"|remote|on-?site|hybrid|(?:back|front) ?end)\b",
    re.IGNORECASE,
)
DEPARTMENT = re.compile(
    r"(?:product|design|sales|marketing|growth|operations|finance|analytics)", re.IGNORECASE
)

_LEVELS = (
    "senior|sr|snr|junior|jr|mid|level|staff|principal|lead|founding|intermediate|entry|experienced|early"
)
LEVEL = re.compile(rf"\b(?:{_LEVELS})\b", re.IGNORECASE)
_VAGUE = re.compile(
    rf"\b(?:{_LEVELS}|full[- ]time|multiple|various|several|many|all|more|other|open"
    r"|roles?|positions?|openings?|jobs?"
    r"|engineers|engineering|eng|tech|technical|hiring|and|in|across|the|stack|levels|interns?|co-?ops?)\b",
    re.IGNORECASE,
)
SOME_ROLES = re.compile(r"\b(?:roles?|positions?|openings?)\b", re.IGNORECASE)
# Words of a sentence, which neither a title nor a name has.
PROSE = re.compile(
    r"\b(?:[Ww]e|[Oo]ur|[Yy]our?|I(?=['\u2019]m| [a-z])|[Mm]y(?= [a-z])|is|are|was|has|have|will|who|that"
    r"|[Tt]his|[Hh]ere|[Pp]lease|[Hh]ey|[Hh]ello|Hi|[Ii]t['\u2019]s)\b"
)


def ends_in_job_noun(text: str) -> bool:
    """False for "developer tools", where the noun only describes something else."""
    masked = mask_brackets(text).rstrip()
    return bool(LEADER_OF.search(masked)) or any(
        _AFTER_NOUN.match(masked, noun.end()) for noun in JOB_NOUN.finditer(masked)
    )


def is_only_level(text: str) -> bool:
    return not re.search(r"[^\W\d]", re.sub(r"\bto\b", "", LEVEL.sub("", text)))


def is_vague(title: str) -> bool:
    """True for "Multiple roles" or "Engineers", which leave the real titles to the body."""
    return not re.search(r"[^\W\d]", _VAGUE.sub("", title))
