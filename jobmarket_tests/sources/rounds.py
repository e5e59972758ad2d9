"""Runs rounds of one source, and remembers them as the archive would."""

import asyncio
import json
from dataclasses import replace
from datetime import UTC, datetime, timedelta
from pathlib import Path
from typing import Any

import httpx

from jobmarket.observations import Answer, PastFetch
from jobmarket.sources import SOURCES, fetch_source, source_has_news


def load_fixture(source: str) -> dict[str, Any]:
    return json.loads((Path(__file__).parent / "fixtures" / f"{source}.json").read_text("utf-8"))


def loopback_settings(source: str, url: str) -> dict[str, Any]:
    """Settings that send all of a source's requests to `url`, without pacing."""
    fields = SOURCES[source].settings_type.model_fields
    return {name: url for name in fields if name.endswith("_url")} | {"requests_per_second": 100_000}


def ids(answer: Answer) -> list[str]:
    return sorted(record.source_id for record in answer.records)


class Rounds:
    def __init__(
        self, source: str, url: str, transport: httpx.AsyncBaseTransport | None = None, **settings: Any
    ) -> None:
        self.source_type = SOURCES[source]
        self.settings = self.source_type.settings_type(**loopback_settings(source, url) | settings)
        self.transport = transport
        self.history: dict[str, list[PastFetch]] = {}
        self.cursors: dict[str, str] = {}
        self.listings: dict[str, list[str]] = {}
        self.bodies: dict[str, bytes] = {}
        self._first_boards: dict[str, str] = {}

    def fetch(self) -> dict[str, Answer]:
        answers: dict[str, Answer] = {}
        asyncio.run(fetch_source(self.source_type, self.settings, self, answers.__setitem__, self.transport))
        for board, answer in answers.items():
            self.store(board, answer)
        return answers

    def wait(self, **span: float) -> None:
        """Let time pass, by moving every earlier fetch back."""
        for fetches in self.history.values():
            fetches[:] = [replace(past, observed_at=past.observed_at - timedelta(**span)) for past in fetches]

    def has_news(self) -> bool:
        return asyncio.run(source_has_news(self.source_type, self.settings, self, self.transport))

    def store(self, board: str, answer: Answer) -> None:
        self.history.setdefault(board, []).append(PastFetch(datetime.now(UTC), answer.outcome, answer.detail))
        if answer.cursor is not None:
            self.cursors[board], self.listings[board] = answer.cursor, ids(answer)
        for source_id, body in answer.records:
            if body is not None:
                self.bodies[source_id] = bytes(body)
                self._first_boards.setdefault(source_id, board)

    def fetches(self) -> dict[str, list[PastFetch]]:
        return self.history

    def last_fetches(self) -> dict[str, PastFetch]:
        return {board: fetches[-1] for board, fetches in self.history.items() if fetches}

    def failed_visits(self) -> list[PastFetch]:
        return []

    def cursor(self, board: str) -> str | None:
        return self.cursors.get(board)

    def listed_with_cursor(self, board: str) -> list[str] | None:
        return self.listings[board]

    def stored_ids(self, board: str | None = None) -> set[str]:
        return {source_id for source_id, first in self._first_boards.items() if board in (None, first)}
