"""Small pieces of English that several outputs share."""

from collections.abc import Sequence


def first_few(names: Sequence[str], most: int = 3) -> str:
    return ", ".join(names[:most]) + (f" and {len(names) - most} more" if len(names) > most else "")
