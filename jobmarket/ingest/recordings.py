"""Importing answers that were recorded as `<source>/<board>/2026-08-01T031522Z.json[.gz]`."""

import gzip
import re
import zlib
from collections import Counter
from collections.abc import Iterable
from contextlib import ExitStack
from dataclasses import dataclass, field
from datetime import UTC, datetime
from pathlib import Path

from jobmarket.archive import Archive, ArchiveMemory, ArchiveWriter
from jobmarket.errors import UsageError
from jobmarket.http.limits import Limits
from jobmarket.observations import Answer, Outcome
from jobmarket.progress import progress
from jobmarket.sources import SOURCES, read_recorded

MAX_ANSWER_BYTES = Limits.answer_megabytes * 2**20
LAYOUT = "<source>/<board>/2026-08-01T031522Z.json[.gz]"
FILE_NAME = re.compile(r"(\d{4}-\d\d-\d\dT\d{6}Z)\.(?:json|xml|rss)(?:\.gz)?", re.IGNORECASE)


@dataclass(frozen=True, order=True)
class Recording:
    observed_at: datetime
    source: str
    board: str
    path: Path


@dataclass
class ImportReport:
    outcomes: Counter[Outcome] = field(default_factory=Counter)
    already_archived: int = 0
    # One line for each file that was left out or was not read whole.
    problems: list[str] = field(default_factory=list)


def import_recordings(archive: Archive, folder: Path) -> ImportReport:
    report = ImportReport()
    recordings = _find(folder, report.problems)
    if not recordings:
        first_problem = f" {report.problems[0]}" if report.problems else ""
        raise UsageError(f"{folder} holds no recorded answers laid out as {LAYOUT}.{first_problem}")
    archived = {
        (source, SOURCES[source].board_named(board), fetch.observed_at)
        for source in {recording.source for recording in recordings}
        for board, fetches in ArchiveMemory(archive, source).fetches().items()
        for fetch in fetches
    }

    def new_answers() -> Iterable[tuple[str, str, datetime, Answer]]:
        for number, recording in enumerate(recordings, 1):
            progress.info("Importing: %d of %d files", number, len(recordings))
            key = (recording.source, recording.board, recording.observed_at)
            if key in archived:
                report.already_archived += 1
                continue
            try:
                answer = read_recorded(SOURCES[recording.source], _content(recording.path))
            except (OSError, EOFError, zlib.error, UsageError) as error:
                # The copy is at fault, not the board, so nothing is archived and a mended copy can follow.
                report.problems.append(f"{recording.path} was left out: {error}")
                continue
            archived.add(key)
            report.outcomes[answer.outcome] += 1
            if answer.outcome is not Outcome.OK:
                report.problems.append(f"{recording.path} is {answer.outcome}: {answer.detail}")
            yield *key, answer

    archive_answers(archive, new_answers())
    return report


def archive_answers(archive: Archive, answers: Iterable[tuple[str, str, datetime, Answer]]) -> None:
    """Store (source, board, time, answer) rows. Those with one timestamp are one batch."""
    with ExitStack() as stack:
        writers = {name: stack.enter_context(ArchiveWriter(archive, name)) for name in SOURCES}
        for source, board, observed_at, answer in answers:
            writers[source].add(board, answer, observed_at, batch=observed_at.isoformat())


def _find(folder: Path, problems: list[str]) -> list[Recording]:
    if not folder.exists():
        raise UsageError(f"{folder} does not exist.")
    recordings = []
    for path in sorted(folder.absolute().rglob("*")) if folder.is_dir() else [folder.absolute()]:
        if path.is_file() and not path.name.startswith("."):
            try:
                recordings.append(_recognize(path))
            except ValueError as error:
                problems.append(f"{path} was left out: {error}")
    return sorted(recordings)


def _recognize(path: Path) -> Recording:
    source = path.parent.parent.name.lower()
    if not (name := FILE_NAME.fullmatch(path.name)):
        raise ValueError("its name is not a time such as 2026-08-01T031522Z.json")
    if source not in SOURCES:
        raise ValueError(f'"{source}" is not a source. Known: {", ".join(SOURCES)}')
    observed_at = datetime.fromisoformat(name[1].upper())
    if observed_at > datetime.now(UTC):
        raise ValueError("its time is in the future")
    return Recording(observed_at, source, SOURCES[source].board_named(path.parent.name.lower()), path)


def _content(path: Path) -> bytes:
    with gzip.open(path) if path.suffix.lower() == ".gz" else path.open("rb") as file:
        content = file.read(MAX_ANSWER_BYTES + 1)
    if len(content) > MAX_ANSWER_BYTES:
        raise UsageError(f"it is over the limit of {MAX_ANSWER_BYTES // 2**20} MB")
    return content
