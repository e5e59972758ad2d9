"""Following one board from answer to answer: what changed, what has left, and whether to trust it."""

from collections import Counter
from datetime import datetime, timedelta
from typing import NamedTuple

import msgspec

from jobmarket.observations import BoardRules, FeedKind, Outcome

# The largest real drop seen in one step, on boards of 30 or more postings, was 13%.
SUSPECT_SHARE = 0.3
SUSPECT_COUNT = 5
BELIEVED_AFTER = timedelta(hours=20)
# A few turns of a window, to know an old copy of it by.
DEPARTURES_REMEMBERED = 500

Listing = dict[str, int | None]


class Change(NamedTuple):
    source_id: str
    is_listed: bool
    record_hash: int | None


class Verdict(msgspec.Struct):
    outcome: Outcome
    detail: str = ""
    # Whether it shows the board as it is, though a drop in it may have to be seen twice.
    is_whole: bool = False
    # The ids that are now believed to have left, each with when it was first missed.
    departures: dict[str, datetime] = {}
    changes: list[Change] = []
    arrival_count: int = 0


class BoardLedger(msgspec.Struct):
    """All that must be remembered of a board's past to judge its next answer."""

    # The record hash of each id in the last usable answer.
    listed: Listing = {}
    # Ids in view that the last usable answer lacked, each with the first whole answer that did, if any.
    missing: dict[str, datetime | None] = {}
    # How many were in view before the drop that is being held, so that later arrivals do not dilute it.
    held_among: int = 0
    # Of an ordered window only, oldest first.
    departed: list[str] = []

    def observe(
        self, listing: Listing, outcome: Outcome, at: datetime, rules: BoardRules, unreadable_count: int = 0
    ) -> Verdict:
        if outcome is Outcome.FAILED:
            return Verdict(outcome)
        if None in listing.values():
            # What was not read again is as it was, and is no change when it is next read.
            listing = {
                key: self.listed.get(key) if hash_ is None else hash_ for key, hash_ in listing.items()
            }
        gone = sorted(self.listed.keys() - listing.keys())
        arrivals = listing.keys() - self.listed.keys() - self.missing.keys()
        if gone and arrivals and arrivals <= set(self.departed):
            return Verdict(Outcome.FAILED, "a stale copy: the feed has moved backwards")
        changes = [Change(source_id, False, None) for source_id in gone]
        changes += [
            Change(source_id, True, record_hash)
            for source_id, record_hash in listing.items() - self.listed.items()
            if record_hash is not None or source_id not in self.listed
        ]
        in_view = len(self.listed) + len(self.missing)
        self.listed, self.missing = listing, self._still_missing(listing) | dict.fromkeys(gone)

        if rules.kind is FeedKind.LOG:
            verdict, self.missing = Verdict(outcome, is_whole=outcome is Outcome.OK), {}
        elif outcome is Outcome.OK:
            verdict = self._judge(in_view, at, rules, unreadable_count)
        else:
            verdict = Verdict(outcome)
        if rules.ordered_window:
            self.departed = [*self.departed, *verdict.departures][-DEPARTURES_REMEMBERED:]
        verdict.changes, verdict.arrival_count = changes, len(arrivals)
        return verdict

    def _still_missing(self, listing: Listing) -> dict[str, datetime | None]:
        """If most of what an answer lacked has come back, it was wrong, and dates nothing."""
        lacked = Counter(self.missing.values())
        still = {key: since for key, since in self.missing.items() if key not in listing}
        lacking = Counter(still.values())
        return {key: since if 2 * lacking[since] >= lacked[since] else None for key, since in still.items()}

    def _judge(self, in_view: int, at: datetime, rules: BoardRules, unreadable_count: int) -> Verdict:
        is_empty = f"the answer is empty, with {in_view} postings in view"
        if not self.listed and (rules.never_empty or in_view >= SUSPECT_COUNT or unreadable_count):
            # Never believed: a board left behind by a move answers 200 and empty for good.
            return Verdict(Outcome.HELD, is_empty)
        missed = {key: since or at for key, since in self.missing.items()}
        doubted = {key: since for key, since in missed.items() if at - since < BELIEVED_AFTER}
        is_still_held = self.held_among and any(since < at for since in doubted.values())
        in_view = self.held_among if is_still_held else in_view - len(missed) + len(doubted)
        is_large = len(doubted) >= SUSPECT_COUNT and len(doubted) > SUSPECT_SHARE * in_view
        held = ""
        if doubted and not self.listed:
            held = is_empty
        elif is_large and rules.kind is FeedKind.COMPLETE:
            held = f"{len(doubted)} of {in_view} postings went at once"
        self.held_among = in_view if held else 0
        # An entry without an id may be any of them.
        self.missing = dict(doubted) if held or unreadable_count else {}
        departures = {key: since for key, since in missed.items() if key not in self.missing}
        return Verdict(Outcome.HELD if held else Outcome.OK, held, True, departures)
