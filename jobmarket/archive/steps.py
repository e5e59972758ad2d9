"""The steps of an application. Each is an entry among the marks, and marks its posting as applied."""

from collections import defaultdict
from datetime import date, datetime
from typing import Any, Literal, NamedTuple, get_args

from jobmarket.archive.journal import Journal, Seen, set_mark
from jobmarket.archive.store import Archive

Stage = Literal["applied", "interview", "offer", "rejected", "withdrawn"]
STAGES: tuple[Stage, ...] = get_args(Stage)
ENDINGS: tuple[Stage, ...] = ("rejected", "withdrawn")


class Step(NamedTuple):
    posting_key: str
    stage: Stage
    # None where the user named no day. A tracker seldom says when its status changed.
    happened_on: date | None
    note: str
    recorded_on: date

    @property
    def known_on(self) -> date:
        return self.happened_on or self.recorded_on


def add_step(archive: Archive, step: Step, seen: Seen | None = None) -> None:
    set_mark(
        archive,
        step.posting_key,
        "applied",
        seen,
        step={
            "stage": step.stage,
            "happened_on": step.happened_on and step.happened_on.isoformat(),
            "note": step.note,
            "recorded_on": step.recorded_on.isoformat(),
        },
    )


def read_steps(archive: Archive) -> list[Step]:
    """In the order in which they happened. Unmarking a posting takes its steps away, and hiding does not."""
    by_posting: defaultdict[str, list[Step]] = defaultdict(list)
    for entry in Journal(archive, "marks"):
        steps = by_posting[entry["posting_key"]]
        if entry["mark"] is None:
            steps.clear()
        elif entry.get("step"):
            _merge(steps, _step(entry))
        elif entry["mark"] == "applied" and not steps:
            # A mark alone has only the time of the data that the user was looking at.
            day = datetime.fromisoformat(entry["as_of"]).date()
            steps.append(Step(entry["posting_key"], "applied", day, "", day))
    return sorted((step for steps in by_posting.values() for step in steps), key=_place)


def amended_by(steps: list[Step], new: Step) -> Step | None:
    """The step that this one only dates or adds a note to. Another interview or a new try is no such."""
    for old in sorted(steps, key=_place, reverse=True):
        if old.stage == new.stage:
            is_another_round = (
                old.stage == "interview" and len({old.happened_on, new.happened_on} - {None}) > 1
            )
            if not is_another_round:
                return old
        elif old.stage in ENDINGS and new.happened_on and old.known_on < new.happened_on:
            break
    return None


def _step(entry: dict[str, Any]) -> Step:
    step = entry["step"]
    happened_on = step["happened_on"] and date.fromisoformat(step["happened_on"])
    return Step(
        entry["posting_key"],
        step["stage"],
        happened_on,
        step["note"],
        date.fromisoformat(step["recorded_on"]),
    )


def _merge(steps: list[Step], new: Step) -> None:
    if old := amended_by(steps, new):
        notes = (
            [new.note]
            if old.note in new.note
            else [old.note]
            if new.note in old.note
            else [old.note, new.note]
        )
        steps[steps.index(old)] = old._replace(
            happened_on=new.happened_on or old.happened_on, note="\n".join(notes)
        )
    else:
        steps.append(new)


def _place(step: Step) -> tuple[date, int]:
    """An application with no date still came before the rest."""
    is_first = step.stage == "applied" and not step.happened_on
    return date.min if is_first else step.known_on, STAGES.index(step.stage)
