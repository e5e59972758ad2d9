"""Everything that is read from one version of a posting."""

from collections.abc import Mapping, Sequence
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

import xxhash

from jobmarket.extraction.headers import read_header
from jobmarket.extraction.identity import sentence_hashes, title_key
from jobmarket.extraction.languages import required_languages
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
    def __init__(self, roles: Mapping[str, Sequence[str]], skills: Mapping[str, Sequence[str]]) -> None:
        self._roles = RoleReader(roles)
        self._skills = SkillReader(skills)
        self._leading_roles = {*roles, *DATA_ROLES}

    def skills_in(self, headline: str) -> tuple[str, ...]:
        return self._skills.skills(headline[:LONGEST_TITLE])

    def read(self, content: Content) -> dict[str, Any]:
        """The facts by column name. What the posting doesn't say is None or empty."""
        title, description = (content.title or "")[:LONGEST_TITLE], (content.description or "")[:LONGEST_TEXT]
        text = description if content.is_comment else f"{title}\n{description}"
        titles, is_job = [title], True
        if content.source == "hackernews":
            header = read_header(title, description, is_story=not content.is_comment)
            titles, is_job = list(header.titles_for_roles), header.is_posting
            content = content._replace(
                title=" / ".join(header.titles)[:LONGEST_TITLE] or title,
                company=header.company,
                location=header.location,
                stated_employment_type=header.terms,
            )
            title = content.title if titles and content.title else ""

        # A post with several titles is filed first under a data role, or one of the user's own.
        named = [(role, each) for each in titles for role in self._roles.roles(each)]
        if len(titles) > 1:
            named.sort(key=lambda pair: pair[0] not in self._leading_roles)
        role, main_title = named[0] if named else (None, title)

        place = read_place(
            location=content.location,
            other_locations=content.other_locations,
            stated_countries=content.stated_countries,
            workplace_type=content.workplace_type,
            title=title,
            description=description,
        )
        terms = read_terms(
            stated_employment_type=content.stated_employment_type, title=title, description=description
        )
        pay = read_pay(content.stated_pay, text, place.countries) if is_job else None
        parts, skills = split(text), self._skills.skills(text, company=content.company)
        required = {skill for at, _, skill in self._skills.spans(text) if parts.part_at(at) != "welcome"}
        return {
            "is_job": is_job,
            "title": content.title,
            "company": content.company,
            "location": content.location,
            "role": role,
            "roles": list(dict.fromkeys(role for role, _ in named)),
            "seniority": read_seniority(main_title),
            "is_core_title": role is not None and role.replace("_", " ") in (title_family(main_title) or ""),
            "title_family": title_family(main_title),
            "skills": skills,
            "required_skills": [skill for skill in skills if skill in required],
            "required_languages": required_languages(parts),
            "pay": pay._asdict() if pay else None,
            "title_key": title_key(
                title, " ".join(filter(None, (content.location, content.other_locations)))
            ),
            "sentence_hashes": sentence_hashes(description),
            **place._asdict(),
            **terms._asdict(),
        }
