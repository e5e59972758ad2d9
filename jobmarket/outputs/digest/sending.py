"""Telling each address of each job once. The archive keeps what was told, so a rebuild repeats nothing."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from pathlib import Path

from pydantic import SecretStr

from jobmarket.archive import Archive
from jobmarket.archive.journal import Journal
from jobmarket.outputs.digest.news import Item, News, read_news
from jobmarket.outputs.digest.text import MOST_LISTED, Digest
from jobmarket.outputs.messages import address_id, fits, send
from jobmarket.outputs.words import counted
from jobmarket.progress import progress


@dataclass(frozen=True)
class DigestResult:
    summary: str
    # The most that any one address was due, whether or not it took them.
    new_jobs: int = 0
    changes: int = 0
    sent: int = 0
    failed: int = 0

    @property
    def has_failed(self) -> bool:
        return self.failed > 0


@dataclass
class _Memory:
    """One address's entries in the journal, added up."""

    # Told, or passed over for good.
    known: set[str] = field(default_factory=set)
    # Due, and not yet delivered.
    owed: set[str] = field(default_factory=set)
    # The data's time at the last delivery. None before the first.
    told_as_of: datetime | None = None


def send_digest(
    database: Path, archive: Archive, urls: Sequence[SecretStr], *, is_fetching_run: bool
) -> DigestResult:
    """Call after every publish, under the run's lock."""
    if not urls:
        return DigestResult("No digest addresses are set.")
    news = read_news(database, archive)
    journal = Journal(archive, "digests")
    memories = _remember(journal)
    due: list[Digest] = []
    failed = 0
    for address, url in {address_id(url): url for url in urls}.items():
        memory = memories[address]
        untold = [item for item in news.items if item.ids.isdisjoint(memory.known)]
        digest = _compose(news, untold, memory)
        is_due = is_fetching_run and not digest.is_empty
        is_sent = is_due and _deliver(url, digest)
        if is_due:
            due.append(digest)
        if is_due and not is_sent:
            failed += 1
            progress.warning("Digest address %d did not take the digest.", urls.index(url) + 1)

        owed = _ids(item for item in untold if _stays_owed(item, memory, is_due=is_due, is_sent=is_sent))
        # With a known job's new copies, which may be all that is left of it after a regrouping.
        known = _ids(news.items) - owed - memory.known
        if is_sent or known or owed - memory.owed:
            journal.append(
                {
                    "address": address,
                    "known": sorted(known),
                    "owed": sorted(owed - memory.owed),
                    "told_as_of": str(news.as_of) if is_sent else None,
                }
            )
    if not is_fetching_run:
        return DigestResult("An import or a rebuild sends no digest.")
    return _result(due, failed)


def _remember(journal: Journal) -> defaultdict[str, _Memory]:
    memories: defaultdict[str, _Memory] = defaultdict(_Memory)
    for entry in journal:
        memory = memories[entry["address"]]
        memory.known.update(entry["known"])
        memory.owed.update(entry["owed"])
        if entry["told_as_of"]:
            memory.told_as_of = datetime.fromisoformat(entry["told_as_of"])
    return memories


def _compose(news: News, untold: list[Item], memory: _Memory) -> Digest:
    since = memory.told_as_of
    changes, new, older = [], [], []
    for item in untold:
        if not item.is_worth_telling:
            continue
        if item.change:
            changes.append(item)
        elif since and item.job["first_seen_at"] > since and not item.job["came_with_board"]:
            new.append(item)
        else:
            older.append(item)
    return Digest(changes, new, older, news.open_jobs, since is None, news.is_simulated)


def _stays_owed(item: Item, memory: _Memory, *, is_due: bool, is_sent: bool) -> bool:
    if item.is_worth_telling and is_due:
        return not is_sent
    # A rebuild publishes what a failed run fetched. Neither it nor a spell out of view settles a debt.
    return (item.is_worth_telling and not item.job["was_imported"]) or not item.ids.isdisjoint(memory.owed)


def _deliver(url: SecretStr, digest: Digest) -> bool:
    most = next((most for most in range(MOST_LISTED, 1, -1) if fits(url, digest.title, digest.body(most))), 1)
    return send(url, digest.title, digest.body(most))


def _ids(items: Iterable[Item]) -> set[str]:
    return {id_ for item in items for id_ in item.ids}


def _result(due: list[Digest], failed: int) -> DigestResult:
    if not due:
        return DigestResult("Nothing new, so no digest was sent.")
    jobs = max(len(digest.new) + len(digest.older) for digest in due)
    changes = max(len(digest.changes) for digest in due)
    summary = (
        f"The digest did not reach {failed} of {len(due)} addresses. The next run will try again."
        if failed
        else f"Sent the digest: {counted(jobs, 'job')} and {counted(changes, 'change')} to your list."
    )
    return DigestResult(summary, jobs, changes, len(due) - failed, failed)
