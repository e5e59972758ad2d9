"""Every setting, with its type and its default."""

from collections.abc import Collection
from datetime import date, datetime
from typing import Annotated, Any
from zoneinfo import ZoneInfo

from pydantic import (
    AfterValidator,
    Field,
    PositiveFloat,
    SecretStr,
    ValidationInfo,
    create_model,
    field_validator,
)
from pydantic_settings import BaseSettings, PydanticBaseSettingsSource, SettingsConfigDict

from jobmarket.extraction.roles import ROLE_LABELS
from jobmarket.settings.catalog import Catalog
from jobmarket.settings.cluster import Cluster, RemoteArchive
from jobmarket.settings.values import AppriseAddress, Currency, Table, Timezone, Words, as_id, one_of
from jobmarket.settings.watch import Watch
from jobmarket.sources import SOURCES, SourceSettings


class Alerts(Table):
    urls: list[AppriseAddress] = Field([])


class Digest(Table):
    # Without a list of its own, the digest goes where the alerts go.
    urls: list[AppriseAddress] | None = None


class ProfileTable(Table):
    cv: Words | None = None
    skills: list[Words] = Field([])
    years: float | None = Field(None, ge=0, le=70)


class Exports(Table):
    # Secret, since a PostgreSQL address can hold a password.
    targets: list[SecretStr] = Field([])


_source_tables: dict[str, Any] = {name: (kind.settings_type | None, None) for name, kind in SOURCES.items()}
Sources = create_model("Sources", __base__=Table, **_source_tables)


class AlertsAlone(BaseSettings):
    model_config = SettingsConfigDict(env_prefix="JOBMARKET_", env_nested_delimiter="__", frozen=True)

    alerts: Alerts = Alerts()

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


class Settings(AlertsAlone):
    timezone: Timezone = "UTC"
    currency: Currency = "USD"
    # Units of each currency that one unit of the home currency buys.
    exchange_rates: dict[Currency, PositiveFloat] = Field({})
    # The user's own roles and skills, each with the words that mean it.
    roles: dict[Annotated[Words, AfterValidator(as_id)], list[Words]] = Field({})
    skills: dict[Words, list[Words]] = Field({})
    watch: Watch = Watch()
    profile: ProfileTable = ProfileTable()
    digest: Digest = Digest()
    exports: Exports = Exports()
    sources: Sources = Sources()
    catalog: Catalog | None = None
    archive: RemoteArchive | None = None
    cluster: Cluster | None = None

    @field_validator("cluster")
    @classmethod
    def _workers_share_the_archive(cls, cluster: Cluster | None, info: ValidationInfo) -> Cluster | None:
        # An [archive] with a mistake in it is not in the data, and has its own message.
        if cluster and "archive" in info.data and info.data["archive"] is None:
            raise ValueError('needs an archive that workers can reach: [archive] with url = "s3://..."')
        return cluster

    @field_validator("watch")
    @classmethod
    def _watched_roles_exist(cls, watch: Watch, info: ValidationInfo) -> Watch:
        known = [*ROLE_LABELS, *info.data.get("roles", {})]
        kind = "a role for watch.roles, built in or under [roles]"
        return watch.model_copy(update={"roles": [one_of(role, known, kind) for role in watch.roles]})

    def today(self) -> date:
        return datetime.now(ZoneInfo(self.timezone)).date()

    @property
    def enabled_sources(self) -> dict[str, SourceSettings]:
        return {name: table for name in SOURCES if (table := getattr(self.sources, name)) is not None}

    def catalog_boards(self, source: str) -> Collection[str]:
        return self.catalog.boards(source, self.enabled_sources.get(source)) if self.catalog else ()

    @property
    def role_labels(self) -> dict[str, str]:
        return {role: role.replace("_", " ").capitalize() for role in self.roles} | ROLE_LABELS

    @property
    def digest_urls(self) -> list[SecretStr]:
        return self.alerts.urls if self.digest.urls is None else self.digest.urls
