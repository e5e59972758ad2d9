"""The headline of a job story: "Acme (YC W20) Is Hiring a Data Engineer in Berlin"."""

import re

from jobmarket.extraction.headers.body import offered_titles
from jobmarket.extraction.headers.company import clean_name
from jobmarket.extraction.headers.segments import Segments
from jobmarket.extraction.headers.splitting import DASH, SENTENCE_END, trim
from jobmarket.extraction.headers.vocabulary import is_vague
from jobmarket.extraction.pay import looks_like_pay
from jobmarket.extraction.place import looks_like_place

_VERB = re.compile(
    r"\(YC\b|\b(?:is|are|hiring|seeks|seeking|needs|wants|looking|has|raised|still)\b", re.IGNORECASE
)
_EMPLOYER_AFTER = re.compile(r"(?:^Join|.* (?:at|for)) ([A-Z].*)")
_PLACE_OPENING = re.compile(rf"\b[Ii]n |[()]|{DASH.pattern}|{SENTENCE_END.pattern}| to ")
_OBJECT = re.compile(
    r"\bhiring (?:an? )?(?!(?:in|to|for|at|across)\b)((?:[\w-]+ ?){1,3})(?:$|[-\u2013(]|in )", re.I
)


def read_headline(headline: str) -> Segments:
    subject, *predicate = _VERB.split(headline, maxsplit=1)
    company = clean_name(subject) if predicate and not subject.startswith(("Join ", "We ")) else None
    if not company and (employer := _EMPLOYER_AFTER.match(DASH.split(headline)[0])):
        company = clean_name(re.split(r" (?:as|to|in|and) ", employer[1])[0])
    pieces = map(trim, _PLACE_OPENING.split(headline)[1:])
    places = [piece for piece in pieces if _is_only_place(piece)]
    if not places and re.search(r"\ban? remote\b", headline, re.IGNORECASE):
        places = ["Remote"]
    titles = offered_titles(headline)
    # What is hired is a job even where its noun is unknown.
    areas = [trim(match[1]) for match in _OBJECT.finditer(headline) if not is_vague(match[1])]
    return Segments(company=company, titles=titles, areas=areas, places=places)


def _is_only_place(piece: str) -> bool:
    return looks_like_place(piece) and not (looks_like_pay(piece) or _VERB.search(piece) or piece[:2] == "YC")
