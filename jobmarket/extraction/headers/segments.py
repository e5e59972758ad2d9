"""Sorting a header's segments, which come in any order, by what they say."""

import re
from dataclasses import dataclass, field

from jobmarket.extraction.headers.company import clean_name, is_heading, is_unnamed
from jobmarket.extraction.headers.disciplines import disciplines_listed, is_software
from jobmarket.extraction.headers.evidence import folded, site_names
from jobmarket.extraction.headers.splitting import (
    BRACKETED,
    DASH,
    DOMAIN,
    SENTENCE_END,
    mask_brackets,
    split_header,
    split_on,
    trim,
    without_links,
)
from jobmarket.extraction.headers.titles import split_titles
from jobmarket.extraction.headers.vocabulary import (
    DEPARTMENT,
    JOB_NOUN,
    PROSE,
    SOME_ROLES,
    ends_in_job_noun,
    is_vague,
)
from jobmarket.extraction.pay import looks_like_pay
from jobmarket.extraction.place import looks_like_place
from jobmarket.extraction.roles import looks_like_role

_LONGEST_LINE = 400
_HEADER_LINES = 8
_LABELLED = re.compile(
    r"\W{0,3}(?:(?P<company>company(?: name)?)|(?P<titles>roles?|positions?|(?:job )?title|job(?: summary)?)"
    r"|(?P<places>locations?)|(?P<terms>(?:job |employment )?type|visa))\W{0,2}: ?(?P<value>.+)",
    re.IGNORECASE,
)
_WORK_MODE = re.compile(
    r"\b(?:remote(?:ly)?(?! sensing)|hybrid|on[- ]?site"
    r"|in[- ](?:office|person)|wfh|work from home)\b",
    re.IGNORECASE,
)
_TERMS = re.compile(
    r"\b(?:(?:full|part)[- ]?time|contract|freelance|permanent"
    r"|visas?|equity|salary|relocation|citizens?(?:hip)?"
    r"|volunteer|unpaid|internships?)\b",
    re.IGNORECASE,
)
_AT_COMPANY = re.compile(r" (?:@ ?|at )(?=[A-Z])")
_ORGANISATION = re.compile(
    r"\b(?:inc|llc|ltd|gmbh|group|cent(?:er|re)|labs?|institute|university)\W*$", re.IGNORECASE
)
_DEVELOPMENT_ROLES = re.compile(
    r"(?:(?:multiple|various) )?(?:software|(?:software )?development) (?:roles|positions)", re.IGNORECASE
)
_SURELY_PLACES = re.compile(r", [A-Z]{2,3}$| or ")
_ASIDE = re.compile(r"\(([^()]+)\)")


@dataclass
class Segments:
    company: str | None = None
    # The header says that the name is withheld, so it is not to be guessed from the text.
    is_anonymous: bool = False
    titles: list[str] = field(default_factory=list)
    # Fields of work, such as "Rails / React": titles only if the post names no better ones.
    areas: list[str] = field(default_factory=list)
    places: list[str] = field(default_factory=list)
    terms: list[str] = field(default_factory=list)
    # The names that the post's links bear out, folded.
    sites: frozenset[str] = frozenset()
    # The titles come from a "Roles:" line, under which the list may go on.
    is_list_open: bool = False


def read_segments(lines: list[str]) -> Segments:
    found = Segments(sites=frozenset(site_names("\n".join(lines))))
    first, *others = (line[:_LONGEST_LINE] for line in lines[:_HEADER_LINES])
    if "|" in first or not (_LABELLED.match(first) or _is_sentence(first)):
        _read_line(first, found, may_name_company=True)
    if "|" not in first:
        # The header may stand under a greeting, or under the name on a line of its own.
        for line in [line for line in others[:2] if _is_header(line)][:1]:
            _read_line(line, found, may_name_company=found.company is None)
        for line in [first, *others]:
            _read_labelled(line, found)
    elif not found.places:
        for line in others:
            _read_labelled(line, found, only="places")
    if not (found.company or found.is_anonymous):
        # A post with one header for each job may name the employer in only one of them.
        for line in [line for line in others if line.count("|") > 2][:1]:
            _read_line(line, found, may_name_company=True)
    return found


def _is_header(line: str) -> bool:
    has_dashes = line[0].isalnum() and len(split_on(DASH, line)) > 2 and not PROSE.search(line)
    return line.count("|") > 1 or (has_dashes and bool(_WORK_MODE.search(line)))


def _is_sentence(line: str) -> bool:
    if not DASH.search(line) and SENTENCE_END.search(mask_brackets(line).rstrip(".")):
        return True
    opening = mask_brackets(split_header(line)[0]) if split_header(line) else ""
    is_long = len(opening.split()) > 6 and not JOB_NOUN.search(opening)
    return is_long or bool(PROSE.search(opening) or SENTENCE_END.search(opening.rstrip(".")))


def _read_labelled(line: str, found: Segments, only: str | None = None) -> None:
    match = _LABELLED.match(line)
    if not match or (only and not match[only]):
        return
    value = trim(match["value"])
    if match["company"]:
        found.company = clean_name(value) or found.company
    elif match["titles"] and not PROSE.search(value):
        found.titles += split_titles(value) or disciplines_listed(value)
        found.is_list_open = match["titles"].lower().endswith("s") and not found.places
    elif match["places"]:
        _add_place(trim(without_links(value)), found)
    elif match["terms"]:
        found.terms.append(value)


def _read_line(line: str, found: Segments, *, may_name_company: bool) -> None:
    segments = split_header(line)
    # A dash after a name opens another segment; after a title it opens the team.
    if segments and (parts := split_on(DASH, segments[0])) and not JOB_NOUN.search(parts[0]):
        segments[:1] = parts
    if may_name_company and len(segments) > 1 and _is_place_before_name(segments[0], segments[1], found):
        _add_place(trim(segments.pop(0)), found)
    for position, segment in enumerate(segments):
        if is_heading(segment):
            continue
        if _LABELLED.match(segment):
            _read_labelled(segment, found)
            continue
        # Further on, an unknown segment is more often a stack or an industry than a name.
        name_is_due = may_name_company and position < 2 and not (found.company or found.is_anonymous)
        if name_is_due and _takes_name(segment, found, is_first=position == 0 and len(segments) > 1):
            continue
        _sort(_without_prose(trim(without_links(segment))), found)


def _is_place_before_name(first: str, second: str, found: Segments) -> bool:
    """A firm can be named for a town, so the town gives way only to a likelier name."""
    place, name = clean_name(first), clean_name(second)
    if not (place and name) or folded(place) in found.sites or _ORGANISATION.search(place):
        return False
    if not all(map(looks_like_place, place.split(", "))) or JOB_NOUN.search(first):
        return False
    is_likely = folded(name) in found.sites or "," in place or len(place.split()) == len(name.split()) == 1
    return is_likely and _takes_name(second, Segments(), is_first=False)


def _takes_name(segment: str, found: Segments, *, is_first: bool) -> bool:
    if is_unnamed(segment) and not JOB_NOUN.search(segment):
        found.is_anonymous = True
        return True
    title, *employer = _AT_COMPANY.split(segment, maxsplit=1)
    if employer and JOB_NOUN.search(title):
        found.titles += split_titles(title)
        found.company = clean_name(employer[0])
        return True
    name = clean_name(segment)
    if (
        not name
        or is_software(name)
        or _WORK_MODE.search(name)
        or _TERMS.search(name)
        or looks_like_pay(name)
    ):
        return False
    if SOME_ROLES.search(name) or (is_vague(name) and not is_first):
        return False
    # A firm can be named for a trade or a town ("Contoso Engineering", "Phoenix Health").
    if is_first and folded(name) in found.sites and not is_vague(name):
        found.company = name
        found.places += _places_in_brackets(segment)
        return True
    is_firm = _ORGANISATION.search(name) or (is_first and "engineering" in name.lower())
    words = re.sub("(?i)engineering", "", name) if is_firm else name
    if ends_in_job_noun(words) if is_first and len(words.split()) < 4 else JOB_NOUN.search(words):
        return False
    if looks_like_place(name) and not is_firm and (not is_first or _SURELY_PLACES.search(name)):
        return False
    found.company = name
    found.places += _places_in_brackets(segment)
    return True


def _places_in_brackets(segment: str) -> list[str]:
    asides = (trim(aside) for aside in _ASIDE.findall(without_links(segment)))
    return [aside for aside in asides if not looks_like_pay(aside) and _is_place(aside)]


def _without_prose(segment: str) -> str:
    """Without a blank line after the header, the text runs on in its last segment."""
    masked = mask_brackets(segment)
    prose = PROSE.search(masked) if len(masked.split()) > 10 else None
    return trim(segment[: prose.start()]) if prose else segment


def _is_place(segment: str) -> bool:
    return bool(_WORK_MODE.search(segment)) or looks_like_place(segment)


def _sort(segment: str, found: Segments) -> None:
    if not segment or DOMAIN.fullmatch(segment):
        return
    outside_brackets = BRACKETED.sub("", segment)
    is_pay = looks_like_pay(outside_brackets)
    noun = JOB_NOUN.search(outside_brackets)
    if noun and not (is_pay and _TERMS.match(segment)) and not PROSE.search(outside_brackets[: noun.start()]):
        found.titles += split_titles(segment)
        _add_places_beside_title(segment, found)
        found.terms += filter(looks_like_pay, _ASIDE.findall(segment))
    elif not (is_pay or _WORK_MODE.search(segment)) and (fields := disciplines_listed(segment)):
        # Without a software field among them, they may only be the company's market.
        (found.titles if any(map(is_software, fields)) else found.areas).extend(fields)
    elif looks_like_pay(segment) or _is_place(segment):
        _add_place(segment, found)
    elif SOME_ROLES.search(segment) and is_vague(segment):
        return
    elif _DEVELOPMENT_ROLES.fullmatch(segment):
        found.areas.append("Developers")
    elif not _TERMS.search(segment) and (
        looks_like_role(segment) or is_software(segment) or all(map(DEPARTMENT.fullmatch, segment.split()))
    ):
        found.areas.append(segment)
    else:
        found.terms.append(segment)


def _add_places_beside_title(segment: str, found: Segments) -> None:
    if mode := _WORK_MODE.search(mask_brackets(segment), 1):
        _add_place(segment[mode.start() :], found)
    else:
        found.places += filter(_WORK_MODE.search, _places_in_brackets(segment))


def _add_place(segment: str, found: Segments) -> None:
    """Pay that shares the segment goes to the terms."""
    if not looks_like_pay(segment):
        found.places.append(segment)
        found.terms += _TERMS.findall(segment)
        return
    before = trim(re.split(r"[$€£\d]", segment, maxsplit=1)[0]).rstrip(" (")
    if _WORK_MODE.search(before) or ("," in before and looks_like_place(before)):
        found.places.append(before)
        segment = trim(segment.removeprefix(before))
    found.terms.append(segment)
