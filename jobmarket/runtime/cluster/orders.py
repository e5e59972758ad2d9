"""What each shard is to fetch, and its worker's signs of life, in Redis.

Orders do not travel as run config, since a source's settings can hold secrets and Dagster shows its config.
"""

import json
import os
import threading
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from typing import cast

from pydantic import SecretStr
from pydantic_core import to_jsonable_python
from redis import Redis, RedisError

from jobmarket.errors import JobmarketError, UsageError
from jobmarket.ingest.shards import Shard
from jobmarket.settings import Settings
from jobmarket.sources import SOURCES

BEAT_SECONDS = 1
# The orders of a writer that was killed lapse after this.
KEPT_SECONDS = 120


class Orders:
    """One round's. An archive has one round at a time, so a new one withdraws all that came before."""

    def __init__(self, settings: Settings, batch: str) -> None:
        if not (settings.cluster and settings.archive):
            raise UsageError("The settings have no [cluster] table.")
        self.cluster = settings.cluster
        self._redis = Redis.from_url(self.cluster.broker.get_secret_value(), socket_timeout=10)
        self._key = f"jobmarket:orders:{settings.archive.url}"
        self._batch = batch

    @contextmanager
    def placed(self, shards: Mapping[str, Shard]) -> Iterator[None]:
        orders = {self._field(name): encode(shard) for name, shard in shards.items()}
        try:
            with self._redis.pipeline() as together:
                together.delete(self._key)
                together.hset(self._key, mapping=orders)
                together.expire(self._key, KEPT_SECONDS)
                together.execute()
        except RedisError as error:
            raise JobmarketError(f"cluster.broker cannot be used: {error}") from None
        try:
            yield
        finally:
            with suppress(RedisError):
                self._redis.delete(self._key)

    def beats(self, name: str) -> int:
        """How many signs of life the shard has given. Asking keeps the orders from lapsing."""
        self._redis.expire(self._key, KEPT_SECONDS)
        return int(cast(bytes | None, self._redis.hget(self._key, self._field(name, "beats"))) or 0)

    def withdraw(self, name: str) -> None:
        self._redis.hdel(self._key, self._field(name))

    @contextmanager
    def taken(self, name: str) -> Iterator[Shard]:
        """For a worker's process, which ends at once if the order is withdrawn meanwhile."""
        order = cast(bytes | None, self._redis.hget(self._key, self._field(name)))
        if order is None:
            raise JobmarketError("its order was withdrawn, or the worker's archive.url is not the writer's")
        done = threading.Event()
        heart = threading.Thread(target=self._beat, args=(name, done), daemon=True)
        heart.start()
        try:
            yield decode(order)
        finally:
            done.set()
            heart.join()

    def _beat(self, name: str, done: threading.Event) -> None:
        with suppress(RedisError):
            while self._redis.hexists(self._key, self._field(name)):
                self._redis.hincrby(self._key, self._field(name, "beats"))
                if done.wait(BEAT_SECONDS):
                    return
        # Its share of the limits may be another's by now. Celery starts a new process.
        os._exit(1)

    def _field(self, name: str, kind: str = "order") -> str:
        return f"{self._batch}:{name}:{kind}"


def encode(shard: Shard) -> str:
    def plain(value: object) -> object:
        return value.get_secret_value() if isinstance(value, SecretStr) else to_jsonable_python(value)

    sources = {name: settings.model_dump() for name, settings in shard.sources.items()}
    return json.dumps({"sources": sources, "boards": shard.boards}, default=plain)


def decode(order: bytes | str) -> Shard:
    fields = json.loads(order)
    try:
        sources = {name: SOURCES[name].settings_type(**table) for name, table in fields["sources"].items()}
    except (KeyError, ValueError):
        # Not chained: pydantic's own text would show secrets.
        raise JobmarketError("the worker cannot read its order. Is its version the writer's?") from None
    return Shard(sources, fields["boards"])
