"""Asking one board once, to see that it answers. Nothing is archived."""

import asyncio
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from jobmarket.archive import Archive, ArchiveMemory
from jobmarket.http.client import Client
from jobmarket.observations import Answer, Memory
from jobmarket.sources import FetchError, Source, SourceSettings, fetch_source
from jobmarket.sources.company_boards import CompanyBoards


def count_postings(kind: type[Source[Any]], settings: SourceSettings) -> str:
    """Of the one board that `settings` name. Raises FetchError if it is nothing to follow."""
    with TemporaryDirectory() as folder:
        return asyncio.run(_count(kind, settings, ArchiveMemory(Archive(Path(folder)), kind.name)))


async def _count(kind: type[Source[Any]], settings: SourceSettings, memory: Memory) -> str:
    if issubclass(kind, CompanyBoards):
        [board] = kind.watched_boards(settings)
        async with Client(settings.concurrency, settings.requests_per_second) as client:
            return await kind(settings, client, memory).count(board)
    answers: dict[str, Answer] = {}
    await fetch_source(kind, settings, memory, answers.__setitem__, is_patient=False)
    # A service's empty board is still a board. Any other page has only its postings to show for itself.
    if not (count := sum(len(answer.records) for answer in answers.values())):
        raise FetchError("; ".join(answer.detail for answer in answers.values()) or "it has no postings")
    return f"{count:,}"
