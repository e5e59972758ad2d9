"""Which boards to ask again later in the day."""

from collections.abc import Mapping

from jobmarket.archive import Archive, ArchiveMemory
from jobmarket.sources import SOURCES, SourceSettings
from jobmarket.sources.polling import boards_to_retry


def due_retries(archive: Archive, sources: Mapping[str, SourceSettings]) -> dict[str, list[str]]:
    due = {}
    for name, settings in sources.items():
        failed = boards_to_retry(SOURCES[name].poll_caps, ArchiveMemory(archive, name))
        if boards := sorted(board for board in failed if SOURCES[name].watches(settings, board)):
            due[name] = boards
    return due
