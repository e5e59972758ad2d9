"""Boards and a feed that go wrong for under 20 hours at a time, with the truth to hold a history to.

Time goes in ticks. Each answer has a `Date` header for its tick, so the observer's own clock is always wrong.
"""

import json
import math
import random
from dataclasses import dataclass, field
from datetime import UTC, datetime, timedelta
from email.utils import format_datetime
from typing import Any

import httpx

START, TICK = datetime(2026, 1, 5, tzinfo=UTC), timedelta(hours=6)
# The last ticks are sound and everyone asks, so that each closure can be seen twice.
TICKS, CALM_TICKS, LONGEST_FAULT = 64, 5, 3
WINDOW = 30
LONG_TEXT = f"<p>You write SQL.</p><img src='data:image/png;base64,{'QUJD' * 70_000}'>"


@dataclass
class History:
    """One board. Each posting is open from one tick up to another."""

    lives: dict[int, tuple[int, float]] = field(default_factory=dict)
    # What it lists at each tick at which it is asked. None is an entry without an id, or no answer at all.
    answers: dict[int, list[int | None] | None] = field(default_factory=dict)

    def open_at(self, tick: int) -> list[int]:
        return [id_ for id_, (opened, closed) in self.lives.items() if opened <= tick < closed]


def play_board(seed: int) -> History:
    dice, history = random.Random(seed), History()
    size, every = dice.choice([1, 2, 4, 8, 20, 40]), dice.choice([1, 1, 4, 4, 28])
    for place in range(size):
        # A board of 5 that stays empty has moved, so each but the smallest keeps a posting for good.
        tick, lasts = 0, TICKS if size > 2 and not place else 1
        while tick < TICKS - CALM_TICKS:
            closed = tick + lasts + int(dice.expovariate(1 / 50))
            history.lives[len(history.lives) + 1] = (
                tick,
                closed if closed < TICKS - CALM_TICKS else math.inf,
            )
            tick = closed + dice.randrange(12)
    if size > 4 and dice.random() < 0.3:
        _replace_most(history, dice.randrange(1, TICKS - CALM_TICKS))

    lasting_stub: list[int | None] = [None] * (size > 2 and dice.random() < 0.2)
    fault, began, shown = "", 0, history.open_at(0)
    for tick in [*range(0, TICKS - CALM_TICKS, every), *range(TICKS - CALM_TICKS, TICKS)]:
        if fault:
            fault = fault if tick - began <= LONGEST_FAULT and tick < TICKS - CALM_TICKS else ""
        elif 0 < tick < TICKS - CALM_TICKS and dice.random() < 0.25:
            fault, began = dice.choice(["down", "empty", "short", "stub"]), tick
        listed = history.open_at(tick)
        shown = shown if fault else listed
        answer = _spoil(listed, fault, shown)
        history.answers[tick] = answer and answer + lasting_stub
    return history


def _replace_most(history: History, tick: int) -> None:
    for id_ in history.open_at(tick)[1:]:
        history.lives[id_] = (history.lives[id_][0], tick)
        history.lives |= {len(history.lives) + extra: (tick, math.inf) for extra in (1, 2, 3)}


def _spoil(listed: list[int], fault: str, shown: list[int]) -> list[int | None] | None:
    if fault == "short":
        # One that lacks only a few cannot be told from real closures.
        kept = listed[::3]
        hidden = len(set(shown) & set(listed) - set(kept))
        return list(kept) if hidden >= 5 and 2 * hidden > len({*shown, *listed}) else None
    answers: dict[str, list[int | None]] = {"": [*listed], "empty": [], "stub": [None, *listed[1:]]}
    return answers.get(fault)


def play_feed(seed: int) -> History:
    """The newest postings, in the order of their ids. Now and then a cache sends an old copy."""
    dice, history = random.Random(seed), History()
    for tick in range(-WINDOW, TICKS):
        for _ in range(dice.randrange(1, 6)):
            closed = tick + dice.randrange(1, 4) if dice.random() < 0.1 else math.inf
            history.lives[len(history.lives) + 1] = (tick, closed)
    was_stale = False
    for tick in range(TICKS):
        was_stale = not was_stale and tick < TICKS - CALM_TICKS and dice.random() < 0.3
        history.answers[tick] = [*history.open_at(tick - was_stale * dice.randrange(2, 6))[-WINDOW:]]
    return history


def transport(boards: dict[str, History], feed: History, tick: int) -> httpx.MockTransport:
    def handle(request: httpx.Request) -> httpx.Response:
        is_feed = request.url.path == "/api"
        listed = (feed if is_feed else boards[request.url.path.split("/")[3]]).answers[tick]
        entries = [_entry(id_) for id_ in listed or []]
        body: Any = (
            [{"legal": ""}, *entries] if is_feed else {"jobs": entries, "meta": {"total": len(entries)}}
        )
        headers = {"Date": format_datetime(START + tick * TICK, usegmt=True)}
        return httpx.Response(404 if listed is None else 200, content=json.dumps(body), headers=headers)

    return httpx.MockTransport(handle)


def _entry(id_: int | None) -> dict[str, Any]:
    """With the fields of both Greenhouse and Remote OK."""
    if id_ is None:
        return {"bulletFields": ["R-1"]}
    title, text = f"Engineer {id_}", LONG_TEXT if id_ == 101 else "You write SQL."
    return {"id": id_, "title": title, "position": title, "content": text, "epoch": 1_760_000_000 + id_}
