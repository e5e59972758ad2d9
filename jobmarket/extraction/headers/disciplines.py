"""Fields of work that stand for jobs in a list: "Backend, ML, Design"."""

import re

from jobmarket.extraction.headers.splitting import BRACKETED, split_on, trim
from jobmarket.extraction.headers.vocabulary import LEVEL

_SOFTWARE = (
    r"software(?: development| engineering)?|sw|eng|engineering|(?:back|front)[- ]?end|full[- ]?stack"
    r"|infra(?:structure)?|platform|mobile|ios|android|embedded|firmware|devops|sre|qa"
)
# These take "Engineer" to be read as a role.
_TECHNICAL = re.compile(
    rf"(?P<software>{_SOFTWARE})|(?:(?:applied|core) )?(?:ai|ml|ai ?/ ?ml|ml ?/ ?ai|machine ?learning)"
    r"|computer vision|data|security|hardware|robotics",
    re.IGNORECASE,
)
# No technology or industry goes by these names.
JOB_FIELD = re.compile(
    r"data science|product (?:management|mgmt|design|marketing)|business development|customer success",
    re.IGNORECASE,
)
_BUSINESS = re.compile(
    rf"{JOB_FIELD.pattern}|(?:data|ml|ai) engineering|product|design|sales|marketing|growth|gtm"
    r"|operations|ops|finance|analytics|(?:applied |ai |ml )?research",
    re.IGNORECASE,
)
_JOINER = re.compile(r",? (?:and|or|&|\+) |[,;] ?|(?<!\bai)(?<!\bml)/|/(?!ai\b|ml\b)", re.IGNORECASE)
_TRAILER = re.compile(r" (?:roles?|positions?|openings?|teams?)$", re.IGNORECASE)


def _bare(part: str) -> str:
    name = trim(BRACKETED.sub("", part))
    # After the field, "Lead" is the job itself.
    return name if name.lower().endswith(" lead") else trim(LEVEL.sub("", name))


def is_discipline(part: str) -> bool:
    return bool(_TECHNICAL.fullmatch(_bare(part)) or _BUSINESS.fullmatch(_bare(part)))


def is_software(part: str) -> bool:
    match = _TECHNICAL.fullmatch(_bare(part))
    return bool(match and match["software"])


def disciplines_listed(phrase: str) -> list[str]:
    """Empty unless they are several, and at least half of the list: "AI, Climate, Fintech" is a market."""
    parts = [_TRAILER.sub("", trim(part)) for part in split_on(_JOINER, phrase)]
    known = list(filter(is_discipline, parts))
    return known if len(known) >= max(2, len(parts) / 2) else []


def as_job(title: str) -> str:
    """The job that a technical field stands for. Any other title is unchanged."""
    field = _bare(title)
    if not _TECHNICAL.fullmatch(field) or field.lower().endswith(("eng", "engineering")):
        return title
    return f"{BRACKETED.sub('', title).strip()} Engineer"
