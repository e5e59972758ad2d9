"""The employer's name, from a header's segment or from prose."""

import re
from collections import Counter
from difflib import get_close_matches

from jobmarket.extraction.headers.evidence import JOB_BOARD_LINK, folded, names_of_sites, site_names
from jobmarket.extraction.headers.splitting import BRACKETED, DASH, LINK, trim
from jobmarket.extraction.headers.vocabulary import JOB_NOUN, PROSE

_LONGEST_NAME_WORDS = 7
_MARKDOWN_LINK = re.compile(r"\[([^\[\]]+)\]\(")
_TAGLINE = re.compile(
    rf"{DASH.pattern}|: |, (?=[a-z])(?!inc|llc|ltd)|,? YC ?[A-Z]?\d\d\b"
    r"|(?i:(?:^| )(?:is |are )?hiring\b)| is "
)
_UNNAMED = re.compile(
    r"\b(?:stealth|confidential|unnamed|undisclosed)\b|\bstart-?up$|^start-?up\b|^(?:seed|series [a-e])\b",
    re.IGNORECASE,
)
_WORD = r"[A-Z0-9][\w&-]{0,30}(?:\.\w{2,10})?"
_NAME = rf"(?P<name>{_WORD}(?: {_WORD}){{0,3}}|[a-z][\w-]{{1,30}}\.[a-z]{{2,8}})"
_ASIDE = r"(?: \([^()]{0,100}\)?)?"
# From the surest to the least sure.
_IN_PROSE = [
    re.compile(pattern, re.MULTILINE)
    for pattern in (
        r"^(?P<name>[\w.-]{2,30}) \(YC",
        rf"(?<![\w.]){_NAME}{_ASIDE} (?i:is (?:hiring|looking|seeking|growing))",
        r"\b(?:[Ww]e are|[Ww]e['\u2019]re|[Aa]t|[Jj]oin) (?P<name>[\w.-]{2,30},? (?:GmbH|Inc|LLC|Ltd))\b",
        rf"(?:^|[.!] )(?:At|About|Join|We['\u2019]re|We are) {_NAME}(?:[,.:]| we| \(|$)",
        rf"(?:^|[.!,:] ){_NAME}{_ASIDE} "
        r"(?:is (?:an?(?! (?:\w+ )?(?:must|plus|bonus|requirement))|the|one of|building)"
        r"|builds|helps|makes|provides|enables)\b",
        rf"\b(?:here|team|work|hiring|[Ff]ounder|CTO|CEO) (?:at|of) {_NAME}",
        rf"\b(?:at|[Jj]oin) {_NAME}{_ASIDE}, (?:an?|the|where we) ",
        rf"(?<![\w.]){_NAME} \(https?://",
        rf"^(?:I['\u2019]m|We['\u2019]re) building {_NAME}(?:, (?:an?|the) |{DASH.pattern})",
    )
]
_SURE_PATTERNS = 4
_NO_NAME = re.compile(
    r"(?:it|there|the|that|he|she|they|what|who|us|ai|hn|company|remote|hiring)", re.IGNORECASE
)
_BACKERS = re.compile(r"^(?:back(?:ed)?|funded|founded|trusted) by [^,]*(?:, |$)", re.IGNORECASE)
_OWN_SITE = re.compile(
    r"https?://(?:www\.|jobs\.|careers\.)?(?!linkedin|wellfound|workatastartup|indeed|github)"
    r"([a-z0-9-]{3,40})\.[a-z]{2,8}(?:/(?:careers?|jobs)/?(?![^\s),])|/?$)",
    re.MULTILINE,
)
_HEADING = re.compile(
    r"seeking(?: freelancers?)?|subject|(?:job|hn|hacker ?news) post(?:ing)?|who(?: is|['\u2019]s)?",
    re.IGNORECASE,
)
_EMOJI_CODE = re.compile(r":[a-z_]{2,30}:")
_HOST = re.compile(r"(?:https?://)?(?:www\.)?([^/]*)")


def is_unnamed(segment: str) -> bool:
    """True for "Stealth startup", which stands where a name would."""
    return bool(_UNNAMED.search(trim(BRACKETED.sub("", segment))))


def is_heading(segment: str) -> bool:
    return bool(_HEADING.fullmatch(trim(segment)))


def clean_name(segment: str) -> str | None:
    """Without link, batch or tagline. None if what is left is no name."""
    text = _MARKDOWN_LINK.sub(r"\1 (", _BACKERS.sub("", _EMOJI_CODE.sub("", segment)))
    name = trim(_TAGLINE.split(trim(BRACKETED.sub("", LINK.sub("", text))), maxsplit=1)[0])
    if not name and LINK.match(text) and (host := _HOST.match(text)):
        name = host[1]
    if len(name.split()) > _LONGEST_NAME_WORDS or is_unnamed(name) or not re.search(r"[^\W\d]", name):
        return None
    return None if _HEADING.fullmatch(name) or (PROSE.search(name) and not name.istitle()) else name


def without_tagline(name: str, body: str) -> str:
    """Just "Acme" for "Acme anvils on demand", if the text speaks of it by the short name alone."""
    parts = re.split(r" (?=[a-z]{3})(?!(?:and|for|the|von|van|der|des|del)\b)", name, maxsplit=1)
    if len(parts) < 2 or " " not in parts[1] or name.casefold() in body.casefold():
        return name
    return parts[0] if re.search(rf"\b{re.escape(parts[0])}(?: is| builds|, we| we)\b", body) else name


def respelled(name: str, text: str) -> str:
    """A slip in the header gives way to the spelling on which the text and its links agree."""
    sites = site_names(text)
    if folded(name) in sites or text.count(name) > 1:
        return name
    spelled = [each for each in names_of_sites(text, sites) if folded(each) not in folded(name)]
    return next(iter(get_close_matches(name, spelled, n=1, cutoff=0.9)), name)


def name_in_prose(text: str) -> str | None:
    """The name with the most evidence: a sentence that introduces it, and a site that is named after it."""
    sites = site_names(text)
    scores: Counter[str] = Counter()
    for rank, pattern in enumerate(_IN_PROSE):
        for match in pattern.finditer(text):
            scores.setdefault(match["name"], 4 if rank < _SURE_PATTERNS else 2)
    spelled = names_of_sites(text, sites)
    for name in spelled:
        # Alone, a cited site is as often a tool, an investor or a customer.
        if name in scores or sites[folded(name)] > 1:
            scores[name] += sites[folded(name)]
    for name, _ in scores.most_common():
        if not (_NO_NAME.fullmatch(name) or PROSE.match(name) or JOB_NOUN.search(name) or is_unnamed(name)):
            return max([name, *(each for each in spelled if each.startswith(f"{name} "))], key=len)
    board = JOB_BOARD_LINK.search(text)
    return board[1] if board else _name_of_own_site(text)


def _name_of_own_site(text: str) -> str | None:
    """A careers page, or a home page that ends a line, is the employer's; other links may be anyone's."""
    site = _OWN_SITE.search(text)
    if not site:
        return None
    spelled = re.search(rf"\b{site[1]}\b", LINK.sub("", text), re.IGNORECASE)
    return spelled[0] if spelled else site[1]
