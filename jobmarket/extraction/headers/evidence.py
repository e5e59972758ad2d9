"""Whether a post's links and addresses bear a company's name out."""

import re
from collections import Counter

from jobmarket.extraction.headers.splitting import LINK

_HOST = re.compile(r"(?:https?://|\bwww\.|(?<=\w)@)([a-z0-9.-]{4,80})", re.IGNORECASE)
JOB_BOARD_LINK = re.compile(
    r"(?:greenhouse\.io|lever\.co|ashbyhq\.com|apply\.workable\.com|ycombinator\.com/companies)/([\w-]{2,40})"
)
_CAREERS_PAGE = re.compile(r"career|job|hiring|join|apply", re.IGNORECASE)
_ANYONES = re.compile(
    r"www|jobs?|careers?|apply|hiring|join|about|blog|docs|news|forms?|app|com|org|boards|jobboards|example"
    r"|github|gitlab|linkedin|youtube|youtu|google|gmail|twitter|medium|notion|microsoft|techcrunch|wikipedia"
    r"|ycombinator|workatastartup|wellfound|indeed|greenhouse|lever|ashbyhq|workable|recruitee|breezy"
)
_CAPITALISED = re.compile(r"(?<![\w.@/])[A-Z][\w&-]{0,30}(?: [A-Z][\w&-]{0,30}){0,5}")


def folded(name: str) -> str:
    return re.sub(r"[\W_]", "", name.casefold())


def site_names(text: str) -> Counter[str]:
    """Each folded name in a host or a job board's path. Where one applies weighs more than what is cited."""
    weights: Counter[str] = Counter()
    for word in text.split():
        host = "." in word and _HOST.search(word)
        if not host:
            continue
        labels = host[1].strip(".").split(".")
        names = [*labels[:-1], "".join(labels[-2:]), *JOB_BOARD_LINK.findall(word)]
        weight = 2 if "@" in host[0] or _CAREERS_PAGE.search(word) else 1
        for name in map(folded, names):
            if len(name) > 2 and not _ANYONES.fullmatch(name):
                weights[name] = max(weights[name], weight)
    return weights


def names_of_sites(text: str, sites: Counter[str]) -> list[str]:
    """The capitalised words that spell one of `sites`: "Blue Anvil" for blueanvil.example."""
    names = []
    for run in _CAPITALISED.findall(LINK.sub("", text)):
        words = run.split()
        spans = (words[start:end] for start in range(len(words)) for end in range(len(words), start, -1))
        names += [name for name in map(" ".join, spans) if folded(name) in sites]
    return list(dict.fromkeys(names))
