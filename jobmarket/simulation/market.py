"""The whole market: each day's answers, a stand-in for the services, and the truth behind them."""

import re
from collections.abc import Iterator, Mapping
from datetime import datetime
from functools import cached_property, lru_cache, partial
from typing import NamedTuple

import httpx

from jobmarket.simulation.board import Board, first_observed_day
from jobmarket.simulation.board_formats import BOARD_FORMATS
from jobmarket.simulation.companies import BOARD_SOURCES, invent_company
from jobmarket.simulation.hackernews_api import HackerNews
from jobmarket.simulation.outages import Outage
from jobmarket.simulation.plan import MarketPlan
from jobmarket.simulation.remoteok import FEEDS, RemoteOk
from jobmarket.simulation.truth import ExpectedSpell, Posting

# A market with more text open than this keeps no records, and builds a board each time it is asked for.
LARGEST_KEPT_MARKET_BYTES = 20_000_000
BOARDS_COPIED_TO_REMOTEOK = 14


class SimulatedAnswer(NamedTuple):
    source: str
    board: str
    status: int
    body: bytes


class Market:
    """Days may be asked for in any order, and give the same bytes each time."""

    def __init__(self, plan: MarketPlan, kept_bytes: int = LARGEST_KEPT_MARKET_BYTES) -> None:
        self.plan = plan
        self._companies = [invent_company(plan.seed, number) for number in range(plan.companies)]
        self._by_board = {(company.source, company.board): company for company in self._companies}
        self.boards = self.boards_on(plan.days - 1)
        open_bytes = plan.companies * plan.postings_per_board * max(plan.description_bytes, 1_000)
        is_small = open_bytes <= kept_bytes
        self._board = lru_cache(None if is_small else 2)(partial(Board, plan, keep_records=is_small))

    def boards_on(self, day: int) -> dict[str, list[str]]:
        """The company boards that exist by that day. The late one answers 404 until it joins."""
        joined = [company for company in self._companies if first_observed_day(self.plan, company) <= day]
        return {source: [c.board for c in joined if c.source == source] for source in BOARD_SOURCES}

    def observed_at(self, day: int) -> datetime:
        return self.plan.moment(day)

    def answers(self, day: int) -> Iterator[SimulatedAnswer]:
        self._check(day)
        for company in self._companies:
            if first_observed_day(self.plan, company) <= day:
                yield SimulatedAnswer(company.source, company.board, *self._board(company).answer(day))
        if self.plan.remoteok:
            for feed in FEEDS:
                yield SimulatedAnswer("remoteok", feed, 200, self._remoteok.answer(day, feed))
        if self.plan.hackernews:
            for board, body in self._hackernews.answers(day):
                yield SimulatedAnswer("hackernews", board, 200, body)

    def respond(self, day: int, path: str, query: Mapping[str, str]) -> tuple[int, bytes]:
        """Answer a GET at one of the real services' paths, which differ enough to share one host."""
        self._check(day)
        for source, board_format in BOARD_FORMATS.items():
            if match := re.fullmatch(board_format.path_pattern, path.lower()):
                company = self._by_board.get((source, match[1]))
                if company is None or day < first_observed_day(self.plan, company):
                    return 404, board_format.not_found
                return self._board(company).answer(day)
        if self.plan.remoteok and path == "/api":
            return 200, self._remoteok.answer(day, query.get("tag") or query.get("tags") or "all")
        if self.plan.hackernews and (body := self._hackernews.respond(day, path, query)):
            return 200, body
        return 404, b"Not Found"

    def transport(self, day: int) -> httpx.MockTransport:
        def handle(request: httpx.Request) -> httpx.Response:
            status, body = self.respond(day, request.url.path, dict(request.url.params))
            content_type = "text/html" if body.startswith(b"<") else "application/json"
            return httpx.Response(status, content=body, headers={"Content-Type": content_type})

        return httpx.MockTransport(handle)

    @cached_property
    def postings(self) -> list[Posting]:
        """Every source's postings, with the few that came and went between two observations."""
        postings = [posting for company in self._companies for posting in self._board(company).postings]
        if self.plan.remoteok:
            postings += self._remoteok.postings
        if self.plan.hackernews:
            postings += self._hackernews.postings
        return postings

    @cached_property
    def outages(self) -> dict[tuple[str, str, int], Outage]:
        """By source, board and day."""
        return {
            (company.source, company.board, day): outage
            for company in self._companies
            for day, outage in self._board(company).outages.items()
        }

    def expected_spells(self) -> list[ExpectedSpell]:
        """What a daily observer of the company boards must conclude, if no outage day closes anything."""
        return [spell for company in self._companies for spell in self._board(company).expected_spells()]

    @cached_property
    def _remoteok(self) -> RemoteOk:
        copied = self._companies[:BOARDS_COPIED_TO_REMOTEOK]
        return RemoteOk(
            self.plan, (posting for company in copied for posting in self._board(company).postings)
        )

    @cached_property
    def _hackernews(self) -> HackerNews:
        return HackerNews(self.plan)

    def _check(self, day: int) -> None:
        if not 0 <= day < self.plan.days:
            raise ValueError(f"day {day} is outside the plan's days, 0 to {self.plan.days - 1}")
