"""Everything that is read from one version of a posting."""

from collections.abc import Mapping, Sequence
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

import xxhash

from jobmarket.extraction.headers import is_for_unlike_jobs, read_header, read_opening
from jobmarket.extraction.identity import sentence_hashes, title_key
from jobmarket.extraction.parts import split
from jobmarket.extraction.pay import read_pay
from jobmarket.extraction.place import read_place
from jobmarket.extraction.roles import DATA_ROLES, RoleReader, read_seniority, title_family
from jobmarket.extraction.skills import SkillReader
from jobmarket.extraction.terms import read_terms

# Four times the longest real description seen. The whole text is still stored.
LONGEST_TEXT = 100_000
LONGEST_TITLE = 300


class Content(NamedTuple):
    source: str
    title: str | None = None
    company: str | None = None
    location: str | None = None
    other_locations: str | None = None
    stated_countries: str | None = None
    workplace_type: str | None = None
    stated_employment_type: str | None = None
    stated_pay: str | None = None
    description: str | None = None
    # A comment in a hiring thread, whose `title` is only its first line.
    is_comment: bool = False


@cache
def rules_version() -> str:
    folder = Path(__file__).parent
    files = sorted(
        path for path in folder.rglob("*") if path.is_file() and path.suffix not in (".md", ".pyc")
    )
    return xxhash.xxh3_64_hexdigest(b"".join(path.read_bytes() for path in files))


class PostingReader:
    def __init__(
        self,
        roles: Mapping[str, Sequence[str]],
        skills: Mapping[str, Sequence[str]],
        watched_roles: Sequence[str] = (),
    ) -> None:
        self._roles = RoleReader(roles)
        self._skills = SkillReader(skills)
        self._leading_roles = [*watched_roles, *roles, *DATA_ROLES]

    def skills_in(self, headline: str) -> tuple[str, ...]:
        return self._skills.skills(headline[:LONGEST_TITLE])

    def read(self, content: Content) -> dict[str, Any]:
        """The facts by column name. What the posting doesn't say is None or empty."""
        content = content._replace(description=(content.description or "")[:LONGEST_TEXT])
        if content.source == "hackernews":
            return self._read_post(content)
        title = (content.title or "")[:LONGEST_TITLE]
        return self._read_job(content, title, self._roles.roles(title)) | _identity(content, title)

    def _read_post(self, content: Content) -> dict[str, Any]:
        """A post with several roles is read as the one that the user is likeliest to want."""
        headline, post = (content.title or "")[:LONGEST_TITLE], content.description or ""
        header = read_header(headline, post, is_story=not content.is_comment)
        named = [
            (role, shown, title)
            for shown, title in zip(header.titles, header.titles_for_roles, strict=True)
            for role in self._roles.roles(title)
        ]
        if len(header.titles) > 1:
            named.sort(key=lambda each: [*self._leading_roles, each[0]].index(each[0]))
        all_titles = " / ".join(header.titles)[:LONGEST_TITLE]
        _, shown, title = named[0] if named else (None, all_titles, all_titles)
        content = content._replace(
            title=shown[:LONGEST_TITLE] or headline,
            company=header.company,
            location=header.location,
            stated_employment_type=header.terms,
            description=post if content.is_comment else f"{headline}\n{post}",
        )
        # Of the whole post, so that its job's key is the same whatever is watched.
        identity = _identity(content._replace(description=post), all_titles)
        own_text = ""
        if named and len(header.titles) > 1:
            opening = read_opening(content.description or "", shown, header.titles, self._roles)
            content = content._replace(title=opening.title[:LONGEST_TITLE], description=opening.text)
            title = opening.title if title == shown else title
            content, own_text = _at_own_location(content, opening.location), opening.own_text
        facts = self._read_job(content, title, list(dict.fromkeys(role for role, _, _ in named)))
        own_pay = read_pay(None, own_text, facts["countries"])
        is_shared = header.is_posting and not is_for_unlike_jobs(headline, header.titles, self._roles)
        pay = own_pay._asdict() if own_pay else facts["pay"] if is_shared else None
        # An employer repeats its post every month, and that makes its stack no boilerplate.
        return facts | identity | {"is_job": header.is_posting, "pay": pay, "loose_skills": []}

    def _read_job(self, content: Content, title: str, roles: Sequence[str]) -> dict[str, Any]:
        description, role = content.description or "", next(iter(roles), None)
        place = read_place(
            location=content.location,
            other_locations=content.other_locations,
            stated_countries=content.stated_countries,
            workplace_type=content.workplace_type,
            title=title,
            description=description,
        )
        terms = read_terms(
            stated_employment_type=content.stated_employment_type,
            title=title,
            description=description,
            countries=place.countries,
        )
        text = description if content.source == "hackernews" else f"{title}\n{description}"
        pay = read_pay(content.stated_pay, text, place.countries)
        return {
            "is_job": True,
            "title": content.title,
            "company": content.company,
            "location": content.location,
            "role": role,
            "roles": list(roles),
            "is_core_title": role is not None and self._roles.is_core(title, role),
            "title_family": title_family(title, role),
            "seniority": read_seniority(title),
            "pay": pay._asdict() if pay else None,
            **self._skills.asked_for(title, split(description), content.company)._asdict(),
            **vars(place),
            **vars(terms),
        }


def _identity(content: Content, title: str) -> dict[str, Any]:
    places = " ".join(filter(None, (content.location, content.other_locations)))
    return {
        "title_key": title_key(title, places),
        "sentence_hashes": sentence_hashes(content.description or ""),
    }


def _at_own_location(content: Content, location: str | None) -> Content:
    """What a role's own line leaves unsaid, the place or the mode, is the header's."""
    own, shared = read_place(location=location), read_place(location=content.location)
    if not (own.countries or own.is_worldwide):
        return content._replace(workplace_type=own.work_mode)
    # "Remote or Atlanta" does not say which of the two a role in Atlanta is.
    is_for_all = not own.work_mode and (shared.work_mode != "remote" or not own.city)
    return content._replace(location=location, workplace_type=shared.work_mode if is_for_all else None)
