"""Replacing a file so that readers, and a crash, see the old one or the new one and never half."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from uuid import uuid4

DRAFT_PATTERN = ".draft-*"


@contextmanager
def replacing(target: Path) -> Iterator[Path]:
    """Yield a path to write; it becomes `target` if the block ends well."""
    target.parent.mkdir(parents=True, exist_ok=True)
    draft = target.with_name(f".draft-{uuid4().hex[:12]}-{target.name}")
    try:
        yield draft
        with draft.open("rb+") as written:
            os.fsync(written.fileno())
        draft.replace(target)
    finally:
        draft.unlink(missing_ok=True)


def write_whole(target: Path, content: bytes | memoryview) -> None:
    with replacing(target) as draft:
        draft.write_bytes(content)
