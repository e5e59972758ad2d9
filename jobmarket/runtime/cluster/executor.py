"""dagster-celery's executor, which by itself would wait for ever for a worker that was killed."""

import time
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import dagster as dg
from celery.exceptions import TaskRevokedError  # type: ignore[import-untyped]
from dagster._core.execution.retries import RetryMode
from dagster_celery.core_execution_loop import core_celery_execution_loop
from dagster_celery.executor import CeleryExecutor, _submit_task

from jobmarket.progress import progress
from jobmarket.runtime.cluster.orders import Orders
from jobmarket.settings.cluster import Cluster


def celery_options(cluster: Cluster) -> dict[str, Any]:
    broker = cluster.broker.get_secret_value()
    # A shard that a busy worker held in reserve would be lost with it.
    return {"broker": broker, "backend": broker, "config_source": {"worker_disable_prefetch": True}}


class WatchfulExecutor(CeleryExecutor):
    def __init__(self, orders: Orders) -> None:
        super().__init__(RetryMode.DISABLED, **celery_options(orders.cluster))  # type: ignore[no-untyped-call]
        self._orders = orders

    def execute(self, plan_context: Any, execution_plan: Any) -> Iterator[dg.DagsterEvent]:
        anyone = Pulse()

        def submit(app: Any, context: Any, step: Any, *rest: Any) -> WatchedTask:
            task = _submit_task(app, context, step, *rest)  # type: ignore[no-untyped-call]
            anyone.at = time.monotonic()
            return WatchedTask(task, step.key, self._orders, anyone)

        yield from core_celery_execution_loop(plan_context, execution_plan, submit)  # type: ignore[no-untyped-call]


@dataclass
class Pulse:
    """The last sign of life, by the writer's clock."""

    at: float = 0


class WatchedTask:
    """A Celery result that counts as revoked once it falls silent. The other steps go on."""

    def __init__(self, task: Any, name: str, orders: Orders, anyone: Pulse) -> None:
        self._task, self._name, self._orders = task, name, orders
        self._anyone, self._own = anyone, Pulse()
        self._beats = 0
        self._is_given_up = False

    def ready(self) -> bool:
        if self._is_given_up or self._task.ready():
            return True
        now = time.monotonic()
        if (beats := self._orders.beats(self._name)) != self._beats:
            self._beats, self._own.at, self._anyone.at = beats, now, now
        # One that is still in the queue waits as long as any worker is busy with the round.
        pulse = self._own if self._beats else self._anyone
        if now - pulse.at > self._orders.cluster.patience_seconds:
            cause = "its worker fell silent" if self._beats else "no `jobmarket worker` took it"
            progress.warning("Gave up on %s: %s.", self._name, cause)
            self.revoke()
        return self._is_given_up

    def get(self) -> Any:
        if self._is_given_up:
            raise TaskRevokedError
        return self._task.get()

    def revoke(self) -> None:
        self._is_given_up = True
        self._orders.withdraw(self._name)
