"""`jobmarket.toml`, overlaid by the environment, and plain messages for mistakes in it."""

import re
import tomllib
from difflib import get_close_matches
from typing import Annotated, Any, get_args
from zoneinfo import available_timezones

from pydantic import AfterValidator, BaseModel, ConfigDict, SecretStr, ValidationError, create_model
from pydantic_core import ErrorDetails
from pydantic_settings import BaseSettings, PydanticBaseSettingsSource, SettingsConfigDict, SettingsError

from jobmarket.errors import UsageError
from jobmarket.files import write_whole
from jobmarket.home import Home
from jobmarket.sources import SOURCES, SourceSettings

STARTER = """\
# Any setting can also come from the environment, as secrets should:
#   JOBMARKET_ALERTS__URLS='["slack://..."]'

timezone = "UTC"  # of the daily schedule and of the times that are shown
currency = "USD"  # pay is converted to this

[watch]
roles = ["data_engineer", "analytics_engineer", "etl_developer"]

[alerts]
urls = []  # Apprise addresses, such as "slack://..." or "mailto://..."

# A source runs when this file has its table.

"""


def suggestion(given: str, known: list[str]) -> str:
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


class Table(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True)


class Watch(Table):
    roles: list[str] = ["data_engineer", "analytics_engineer", "etl_developer"]


class Alerts(Table):
    urls: list[Annotated[SecretStr, AfterValidator(_apprise_address)]] = []


_source_tables: dict[str, Any] = {name: (kind.settings_type | None, None) for name, kind in SOURCES.items()}
Sources = create_model("Sources", __base__=Table, **_source_tables)


class Settings(BaseSettings):
    model_config = SettingsConfigDict(env_prefix="JOBMARKET_", env_nested_delimiter="__", frozen=True)

    timezone: Annotated[str, AfterValidator(_known_timezone)] = "UTC"
    currency: Annotated[str, AfterValidator(_currency_code)] = "USD"
    watch: Watch = Watch()
    alerts: Alerts = Alerts()
    sources: Sources = Sources()

    @classmethod
    def settings_customise_sources(
        cls,
        settings_cls: type[BaseSettings],
        init_settings: PydanticBaseSettingsSource,
        env_settings: PydanticBaseSettingsSource,
        dotenv_settings: PydanticBaseSettingsSource,
        file_secret_settings: PydanticBaseSettingsSource,
    ) -> tuple[PydanticBaseSettingsSource, ...]:
        return env_settings, init_settings

    @property
    def enabled_sources(self) -> dict[str, SourceSettings]:
        return {name: table for name in SOURCES if (table := getattr(self.sources, name)) is not None}


def starter_text() -> str:
    return STARTER + "\n".join(kind.starter_settings.strip() + "\n" for kind in SOURCES.values())


def write_starter(home: Home) -> bool:
    """Give a new home its settings file, and say whether it needed one."""
    if home.settings_file.exists():
        return False
    write_whole(home.settings_file, starter_text().encode())
    return True


def load_settings(home: Home) -> Settings:
    path = home.settings_file
    try:
        text = path.read_text(encoding="utf-8-sig") if path.exists() else starter_text()
        # pydantic-settings takes a key that starts with _ for an option of its own.
        return Settings(**{re.sub("^_", " _", key): value for key, value in tomllib.loads(text).items()})
    except UnicodeDecodeError:
        raise UsageError(f"{path} is not UTF-8 text. Save it as UTF-8.") from None
    except tomllib.TOMLDecodeError as error:
        raise UsageError(f'{path}: {error}. Text needs "straight quotes", and lists [brackets].') from None
    except SettingsError as error:
        raise UsageError(f'A JOBMARKET_ variable is not valid JSON, such as ["a", "b"]: {error}') from None
    except ValidationError as error:
        # Not chained, and no values quoted: pydantic's own text would show secrets.
        mistakes = "\n".join(f"  {_explain(mistake)}" for mistake in error.errors())
        raise UsageError(f"The settings ({path}, or JOBMARKET_ variables) need a fix:\n{mistakes}") from None


def _explain(mistake: ErrorDetails) -> str:
    keys = [part for part in mistake["loc"] if isinstance(part, str)]
    if mistake["type"] == "extra_forbidden":
        reason = f"no such setting. {suggestion(keys[-1], _keys_under(keys[:-1]))}"
    elif mistake["type"] in ("list_type", "tuple_type"):
        reason = f'should be a list. Write {keys[-1]} = ["..."].'
    elif mistake["type"] == "model_type":
        reason = f"should be a table. Write [{'.'.join(keys)}] on a line of its own."
    else:
        reason = mistake["msg"].removeprefix("Value error, ")
    return f"{'.'.join(keys)}: {reason}"


def _keys_under(path: list[str]) -> list[str]:
    table: type[BaseModel] = Settings
    for key in path:
        if field := table.model_fields.get(key):
            kinds = (field.annotation, *get_args(field.annotation))
            table = next((k for k in kinds if isinstance(k, type) and issubclass(k, BaseModel)), table)
    return list(table.model_fields)
