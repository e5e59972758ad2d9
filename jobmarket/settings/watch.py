"""The `[watch]` table: which postings are for this user."""

from typing import Annotated

from pydantic import AfterValidator, Field

from jobmarket.extraction.place import resolve_countries
from jobmarket.extraction.roles import SENIORITIES
from jobmarket.settings.values import Table, Words, one_of, suggestion

WORK_MODES = ("remote", "hybrid", "onsite")


def country_codes(names: list[str]) -> list[str]:
    for name in names:
        if not resolve_countries(name):
            raise ValueError(f'"{name}" is not a country or region. Use a code such as "DE", or "Europe".')
    return list(dict.fromkeys(code for name in names for code in resolve_countries(name)))


def language_code(name: str) -> str:
    from babel import Locale  # Slow to import, and most watches name no language.

    names = {code: words for code, words in Locale("en").languages.items() if len(code) == 2}
    for code, words in names.items():
        if name.casefold() in (code, words.casefold()):
            return str(code)
    hint = suggestion(name, list(names.values())) or 'Use a code such as "de", or "German".'
    raise ValueError(f'"{name}" is not a language. {hint}')


class Watch(Table):
    roles: list[Words] = Field(["data_engineer", "analytics_engineer", "etl_developer"])
    include_words: list[Words] = Field([])
    exclude_words: list[Words] = Field([])
    seniority: list[Annotated[str, AfterValidator(lambda level: one_of(level, SENIORITIES, "a level"))]] = (
        Field([])
    )
    countries: Annotated[list[str], AfterValidator(country_codes)] = Field([])
    cities: list[Words] = Field([])
    relocate: bool = False
    work_modes: list[Annotated[str, AfterValidator(lambda mode: one_of(mode, WORK_MODES, "a work mode"))]] = (
        Field([])
    )
    min_pay: float | None = Field(None, ge=0)
    max_years: float | None = Field(None, ge=0)
    languages: list[Annotated[Words, AfterValidator(language_code)]] = Field([])
    needs_visa: bool = False
    favourite_companies: list[Words] = Field([])
    blocked_companies: list[Words] = Field([])
