"""The `[archive]` and `[cluster]` tables: what lets the work leave one machine."""

import re
from importlib.util import find_spec
from typing import Annotated, ClassVar, Self

from pydantic import AfterValidator, Field, HttpUrl, SecretStr, model_validator

from jobmarket.settings.values import Table


def _bucket_address(url: str) -> str:
    if not re.fullmatch(r"s3://[a-z0-9][a-z0-9.-]+(/[\w.-]+)*/?", url):
        raise ValueError('should be such as "s3://bucket/folder". The keys have settings of their own.')
    return url.rstrip("/")


def _without_keys(endpoint: HttpUrl) -> HttpUrl:
    # The S3 client quotes its endpoint in errors.
    if endpoint.username or endpoint.password:
        raise ValueError("should hold no keys. Use access_key and secret_key.")
    return endpoint


def _starting_with(*starts: str) -> AfterValidator:
    def check(url: SecretStr) -> SecretStr:
        if not url.get_secret_value().startswith(starts):
            raise ValueError(f"should start with {' or '.join(starts)}")
        return url

    return AfterValidator(check)


class _NeedsExtra(Table):
    libraries: ClassVar[tuple[str, ...]]

    @model_validator(mode="after")
    def _is_installed(self) -> Self:
        if not all(map(find_spec, self.libraries)):
            raise ValueError("needs more libraries. Install jobmarket with its extra: jobmarket[cluster]")
        return self


class RemoteArchive(_NeedsExtra):
    libraries = ("s3fs",)

    url: Annotated[str, AfterValidator(_bucket_address)]
    # Without one, Amazon's S3.
    endpoint: Annotated[HttpUrl, AfterValidator(_without_keys)] | None = None
    region: str = "us-east-1"
    # Required, so that the client never goes looking for keys of its own.
    access_key: SecretStr = Field(min_length=1)
    secret_key: SecretStr = Field(min_length=1)


class Cluster(_NeedsExtra):
    libraries = ("dagster_celery", "dagster_postgres", "redis")

    broker: Annotated[SecretStr, _starting_with("redis://", "rediss://")]
    storage: Annotated[SecretStr, _starting_with("postgresql://")]
    shards: int = Field(2, ge=1, le=256)
    # Unfinished shards are given up once no worker has said for so long that it is fetching one.
    patience_seconds: float = Field(60, ge=5)
