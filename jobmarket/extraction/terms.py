"""Employment type, years of experience and visa sponsorship."""

from typing import NamedTuple


class Terms(NamedTuple):
    employment_type: str | None = None
    years_experience: int | None = None
    offers_visa: bool | None = None


def read_terms(
    *, stated_employment_type: str | None = None, title: str | None = None, description: str | None = None
) -> Terms:
    return Terms()
