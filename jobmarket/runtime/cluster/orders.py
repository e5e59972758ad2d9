"""What each shard is to fetch. It travels through Redis, since Dagster would show a secret in run config."""

import json
from collections.abc import Mapping

from pydantic import SecretStr
from pydantic_core import to_jsonable_python
from redis import Redis

from jobmarket.errors import JobmarketError, UsageError
from jobmarket.ingest.shards import Shard
from jobmarket.settings import Settings
from jobmarket.sources import SOURCES


class Orders:
    def __init__(self, settings: Settings, batch: str) -> None:
        if not (settings.cluster and settings.archive):
            raise UsageError("The settings have no [cluster] table.")
        self.cluster = settings.cluster
        self._redis = Redis.from_url(self.cluster.broker.get_secret_value(), socket_timeout=10)
        self._key, self._batch = f"jobmarket:orders:{settings.archive.url}", batch

    def place(self, shards: Mapping[str, Shard]) -> None:
        """Withdraws all earlier orders, since an archive has one round at a time."""
        together = self._redis.pipeline()
        together.delete(self._key)
        for name, shard in shards.items():
            sources = {source: settings.model_dump() for source, settings in shard.sources.items()}
            order = json.dumps({"sources": sources, "boards": shard.boards}, default=_plain)
            together.hset(self._key, f"{self._batch}:{name}", order)
        together.execute()
        self.renew()

    def renew(self) -> None:
        """The orders of a writer that was killed lapse, and their secrets with them."""
        self._redis.expire(self._key, 120)

    def take(self, name: str) -> Shard:
        """Only once: a shard that Celery delivers again must not use its share of the limits twice."""
        together, field = self._redis.pipeline(), f"{self._batch}:{name}"
        together.hget(self._key, field)
        together.hdel(self._key, field)
        order, _ = together.execute()
        if order is None:
            raise JobmarketError("a worker dropped it, or the worker's archive.url is not the writer's")
        try:
            fields = json.loads(order)
            sources = {key: SOURCES[key].settings_type(**table) for key, table in fields["sources"].items()}
            return Shard(sources, fields["boards"])
        except (KeyError, ValueError):
            # Not chained: pydantic's own text would show secrets.
            raise JobmarketError("the worker cannot read its order. Is its version the writer's?") from None


def _plain(value: object) -> object:
    return value.get_secret_value() if isinstance(value, SecretStr) else to_jsonable_python(value)
