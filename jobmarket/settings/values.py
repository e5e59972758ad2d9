"""Single values as people type them, and what to suggest when one is wrong."""

import re
from collections.abc import Collection
from difflib import get_close_matches
from typing import Annotated
from zoneinfo import available_timezones

from pydantic import AfterValidator, BaseModel, ConfigDict, SecretStr, StringConstraints


class Table(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True)


def suggestion(given: str, known: Collection[str]) -> str:
    by_folded = {name.casefold(): name for name in known}
    if close := get_close_matches(given.casefold(), by_folded, n=1):
        return f'Did you mean "{by_folded[close[0]]}"?'
    return f"Known: {', '.join(known)}." if len(known) <= 40 else ""


def _known_timezone(name: str) -> str:
    if name == "UTC":
        return name
    zones = {zone.casefold(): zone for zone in available_timezones()}
    if name.casefold() not in zones:
        hint = suggestion(name, sorted(zones.values())) or 'Use a name such as "Europe/Berlin".'
        raise ValueError(f'"{name}" is not a time zone. {hint}')
    return zones[name.casefold()]


def _currency_code(code: str) -> str:
    if not (len(code) == 3 and code.isascii() and code.isalpha()):
        raise ValueError(f'"{code}" is not a currency. Use a three-letter code such as "EUR".')
    return code.upper()


def _apprise_address(url: SecretStr) -> SecretStr:
    from jobmarket.outputs.messages import is_address  # Apprise is slow to import.

    if not is_address(url):
        raise ValueError("not an address that Apprise knows. Check its scheme and its tokens.")
    return url


def as_id(words: str) -> str:
    """ "Data Engineer" is data_engineer."""
    return re.sub(r"[\s_-]+", "_", words.strip().casefold())


def one_of(given: str, known: Collection[str], kind: str) -> str:
    by_letters = {name.replace("_", ""): name for name in known}
    if found := by_letters.get(as_id(given).replace("_", "")):
        return found
    raise ValueError(f'"{given}" is not {kind}. {suggestion(given, known)}')


Timezone = Annotated[str, AfterValidator(_known_timezone)]
Currency = Annotated[str, AfterValidator(_currency_code)]
AppriseAddress = Annotated[SecretStr, AfterValidator(_apprise_address)]
Words = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1)]
