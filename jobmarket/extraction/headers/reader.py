"""Putting together what the header and the body of a post say."""

import re
from typing import NamedTuple

from jobmarket.extraction.headers.body import listed_titles, titles_in_body, with_new_roles
from jobmarket.extraction.headers.chatter import seeks_work, speaks_as_employer
from jobmarket.extraction.headers.company import name_in_prose, respelled, without_tagline
from jobmarket.extraction.headers.disciplines import as_job, is_discipline
from jobmarket.extraction.headers.prose import own_trade
from jobmarket.extraction.headers.segments import Segments, read_segments
from jobmarket.extraction.headers.story import read_headline
from jobmarket.extraction.headers.vocabulary import is_vague

# Far beyond any real post. They bound the work and the size of the answer.
_LONGEST_TEXT = 20_000
_LONGEST_HEADLINE = 300
_MOST_TITLES = 40
_ENGINEER = re.compile(r"\b(?:eng|dev|swe|sre|programmer)", re.IGNORECASE)
_INTERNS = re.compile(r"\b(?:intern|co-?op)", re.IGNORECASE)
_RESEARCH_JOB = re.compile(
    r"(?:(?:senior|sr\.?|staff|principal|lead|founding) )?(?:research (?:engineer|scientist)|researcher)s?",
    re.IGNORECASE,
)
_MODEL_WORDS = re.compile(
    r"\b(?:ML|LLMs?|NLP|(?i:pytorch|jax|(?:machine|deep|reinforcement) learning|neural net\w*"
    r"|(?:foundation|language|diffusion) models?|(?:pre|post)-?training|fine-?tuning))\b"
)
# One mention is as often the product, or a skill that is nice to have.
_FEWEST_MODEL_WORDS = 2


class Header(NamedTuple):
    company: str | None
    titles: tuple[str, ...]
    # The place and work-mode segments, joined by " | ".
    location: str | None
    # The remaining segments, pay among them.
    terms: str | None
    is_posting: bool
    # Titles that say too little alone, each with the fuller one that the post implies. Never shown.
    implied: tuple[tuple[str, str], ...] = ()

    @property
    def titles_for_roles(self) -> tuple[str, ...]:
        """`titles`, one for one, in the words from which their roles are to be read."""
        fuller = dict(self.implied)
        return tuple(fuller.get(title, title) for title in self.titles)


_NO_POSTING = Header(None, (), None, None, is_posting=False)


def read_header(title: str, description: str | None, *, is_story: bool) -> Header:
    """For a comment, `title` is the first line of `description`; for a job story it is the headline."""
    lines = _lines(description or "")
    if is_story:
        found = read_headline(" ".join(title[:_LONGEST_HEADLINE].split()))
    else:
        lines = lines or _lines(title)
        if not lines or seeks_work("\n".join(lines)):
            return _NO_POSTING
        found = read_segments(lines)
    text = "\n".join(lines)
    titles = _best_titles(found, lines)
    has_header = bool(found.company and (found.places or "|" in title)) or title.count("|") > 1
    if not (is_story or titles or has_header or speaks_as_employer(text)):
        return _NO_POSTING
    if all(map(_INTERNS.search, titles)) and all(map(is_vague, titles)):
        titles = (*own_trade(text), *titles)
    if found.company:
        company: str | None = respelled(found.company, text)
    else:
        company = None if found.is_anonymous else name_in_prose(text)
    company = company and without_tagline(company, "\n".join(lines[1:]))
    return Header(
        company,
        titles,
        _joined(found.places),
        _joined(found.terms),
        is_posting=True,
        implied=_implied(titles, text),
    )


def _lines(text: str) -> list[str]:
    return list(filter(None, (" ".join(line.split()) for line in text[:_LONGEST_TEXT].splitlines())))


def _best_titles(found: Segments, lines: list[str]) -> tuple[str, ...]:
    titles = found.titles
    if all(map(is_vague, titles)):
        in_body = titles_in_body(lines)
        if all(map(is_vague, in_body)):
            titles = titles or in_body or found.areas
        elif any(map(_ENGINEER.search, in_body)):
            titles = in_body
        else:
            # The body has not said which "Engineers" are meant, so they still stand.
            titles = [*filter(_ENGINEER.search, titles), *in_body]
    elif found.is_list_open:
        titles = [*titles, *listed_titles(lines)]
    elif all(is_vague(title) or is_discipline(title) for title in titles):
        # "Engineering, Product" names departments, and a list below may hold a data job.
        titles = [*titles, *with_new_roles(listed_titles(lines), titles)]
    distinct: dict[str, str] = {}
    for title in titles:
        distinct.setdefault(title.casefold().removesuffix("s"), title)
    return tuple(distinct.values())[:_MOST_TITLES]


def _implied(titles: tuple[str, ...], text: str) -> tuple[tuple[str, str], ...]:
    """A role is read from a title alone, so "Backend" needs a noun and "Researcher" the post's field."""
    fuller = {title: as_job(title) for title in titles}
    research = list(filter(_RESEARCH_JOB.fullmatch, titles))
    if research and len(_MODEL_WORDS.findall(text)) >= _FEWEST_MODEL_WORDS:
        fuller |= {title: re.sub("(?i)(?=research)", "ML ", title) for title in research}
    return tuple(pair for pair in fuller.items() if pair[0] != pair[1])


def _joined(segments: list[str]) -> str | None:
    return " | ".join(dict.fromkeys(filter(None, segments))) or None
