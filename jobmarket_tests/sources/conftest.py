from collections.abc import Iterator

import pytest
import stamina

from jobmarket.http import limits
from jobmarket_tests.browsers import without_starting_browsers
from jobmarket_tests.sources.server import Server


@pytest.fixture(autouse=True)
def _retry_without_backoff(monkeypatch) -> Iterator[None]:
    monkeypatch.setattr(limits, "FIRST_PAUSE_SECONDS", 0.001)
    with stamina.set_testing(True, attempts=100, cap=True):
        yield


@pytest.fixture(autouse=True)
def _browser() -> Iterator[None]:
    with without_starting_browsers():
        yield


@pytest.fixture
def server() -> Iterator[Server]:
    with Server() as running:
        yield running
