"""Following one board from answer to answer: what changed, and whether to trust it."""

from datetime import datetime, timedelta
from typing import NamedTuple

import msgspec

from jobmarket.observations import BoardRules, FeedKind, Outcome

# The largest real drop seen in one step, on boards of 30 or more postings, was 13%.
SUSPECT_SHARE = 0.3
SUSPECT_COUNT = 5
BELIEVED_AFTER = timedelta(hours=20)

Listing = dict[str, int | None]


class Verdict(NamedTuple):
    outcome: Outcome
    detail: str = ""
    confirms_drop: bool = False


class Change(NamedTuple):
    source_id: str
    is_listed: bool
    record_hash: int | None


class BoardLedger(msgspec.Struct):
    """All that must be remembered of a board's past to judge its next answer."""

    # The record hash of each id in the last usable answer.
    listed: Listing = {}
    # Ids in view that the last usable answer lacked, each with the first held drop that did, if any.
    missing: dict[str, datetime | None] = {}

    def observe(
        self, listing: Listing, outcome: Outcome, observed_at: datetime, rules: BoardRules
    ) -> tuple[Verdict, list[Change]]:
        if outcome is Outcome.FAILED:
            return Verdict(outcome), []
        gone = sorted(self.listed.keys() - listing.keys())
        changes = [Change(source_id, False, None) for source_id in gone]
        changes += [
            Change(source_id, True, record_hash)
            for source_id, record_hash in listing.items() - self.listed.items()
            if record_hash is not None or source_id not in self.listed
        ]
        missing = {key: since for key, since in self.missing.items() if key not in listing}
        missing |= dict.fromkeys(gone)
        stayed = len(self.listed) - len(gone) + sum(key in listing for key in self.missing)

        verdict = Verdict(outcome)
        if outcome is Outcome.OK and rules.kind is not FeedKind.LOG:
            verdict = _judge(missing, stayed, not listing, observed_at, rules)
        if verdict.outcome is Outcome.OK:
            missing = {}
        elif verdict.outcome is Outcome.HELD and listing:
            missing = {key: since or observed_at for key, since in missing.items()}
        self.listed, self.missing = listing, missing
        return verdict, changes


def _judge(
    missing: dict[str, datetime | None], stayed: int, is_empty: bool, observed_at: datetime, rules: BoardRules
) -> Verdict:
    if is_empty and (rules.never_empty or len(missing) >= SUSPECT_COUNT):
        # Never believed: a board left behind by a move answers 200 and empty for good.
        return Verdict(Outcome.HELD, f"the answer is empty, with {len(missing)} postings in view")
    if rules.kind is not FeedKind.COMPLETE:
        return Verdict(Outcome.OK)
    doubtful = sum(1 for since in missing.values() if not since or observed_at - since < BELIEVED_AFTER)
    if _is_suspect(doubtful, stayed):
        return Verdict(Outcome.HELD, f"{doubtful} of {doubtful + stayed} postings went at once")
    # If most of a held drop came back, that answer was wrong, and dates none of the closures.
    return Verdict(Outcome.OK, confirms_drop=_is_suspect(len(missing), stayed))


def _is_suspect(gone: int, stayed: int) -> bool:
    return gone >= SUSPECT_COUNT and gone > SUSPECT_SHARE * (gone + stayed)
