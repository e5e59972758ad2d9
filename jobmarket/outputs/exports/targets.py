"""Reading a target: its format, where it leads, and how to name it without its password."""

import os
import re
from enum import Enum, auto
from pathlib import Path

from jobmarket.errors import UsageError
from jobmarket.home import Home


class Format(Enum):
    WORKBOOK = auto()
    CSV = auto()
    PARQUET = auto()
    ATOM = auto()
    PDF = auto()
    POSTGRES = auto()
    FOLDER = auto()
    BUCKET = auto()


SUFFIXES = {
    ".xlsx": Format.WORKBOOK,
    ".csv": Format.CSV,
    ".parquet": Format.PARQUET,
    ".atom": Format.ATOM,
    ".xml": Format.ATOM,
    ".pdf": Format.PDF,
}

_POSTGRES_SCHEMES = ("postgresql://", "postgres://")
# Strict, since a bare @, / or ? in a password makes the rest of it look like a host or a database.
_POSTGRES_ADDRESS = re.compile(
    r"""postgres(?:ql)?://
    (?:[^@/?]*@)?
    (?P<place>(?:(?:[\w.%-]*|\[[\w:.%]+\])(?::\d+)?(?:,(?:[\w.%-]*|\[[\w:.%]+\])(?::\d+)?)*)(?:/[^@?]*)?)
    (?:\?[^@]*)?""",
    re.VERBOSE,
)
_BUCKET_FOLDER = re.compile(r"s3://[a-z0-9][a-z0-9.-]+/(?:\w[\w.=-]*/)*")
# Addresses of other kinds, mistyped ones and connection strings can hold a password too.
_LIKE_AN_ADDRESS = re.compile(r"://|^s3:|:(?!\\).*@|(?:password|pwd)\s*=", re.IGNORECASE | re.DOTALL)


def describe_target(target: str) -> str:
    """A name for any target, even a mistyped one, that is safe to print and log."""
    if address := _POSTGRES_ADDRESS.fullmatch(target):
        return f"postgresql://{address['place']}"
    if target.startswith(_POSTGRES_SCHEMES):
        return "a PostgreSQL address"
    return (
        "an address" if _LIKE_AN_ADDRESS.search(target) and not _BUCKET_FOLDER.fullmatch(target) else target
    )


def format_of(target: str) -> Format:
    if _POSTGRES_ADDRESS.fullmatch(target):
        return Format.POSTGRES
    if target.startswith(_POSTGRES_SCHEMES):
        raise UsageError(
            "Write a PostgreSQL address as postgresql://user:password@host:5432/database. "
            "In a name or password, write @ as %40, / as %2F, ? as %3F and % as %25."
        )
    if _BUCKET_FOLDER.fullmatch(target):
        return Format.BUCKET
    kind = Format.FOLDER if _names_folder(target) else SUFFIXES.get(Path(target).suffix.lower())
    if kind is None or _LIKE_AN_ADDRESS.search(target):
        raise UsageError(
            f"Cannot export to {describe_target(target) or 'an empty name'}. A target is a file that ends in "
            f"one of {', '.join(SUFFIXES)}, a folder that ends in /, such as tables/ or s3://bucket/tables/, "
            "or an address that starts with postgresql://."
        )
    return kind


def destination(home: Home, target: str, relative_to: Path | None) -> Path:
    """The file or folder that `target` means, with links followed, unless it is one of jobmarket's own."""
    try:
        path = ((relative_to or home.published_database.parent) / Path(target).expanduser()).resolve()
        is_folder = path.is_dir()
    except (OSError, RuntimeError, ValueError) as error:
        raise UsageError(f"Cannot export to {target}: {error}") from error
    protected = {
        "the archive": home.archive,
        "the settings": home.settings_file,
        "the published copy": home.published_database,
        "the report": home.report,
        "the warehouse": home.warehouse,
    }
    for name, kept in protected.items():
        # In one case, since macOS and Windows take Archive for archive.
        if Path(str(path).casefold()).is_relative_to(str(kept.resolve()).casefold()):
            raise UsageError(f"Exporting to {target} would write into {name}. Choose another place.")
    if is_folder and not _names_folder(target):
        raise UsageError(f"{path} is a folder. Name a file, or end it with / for every table.")
    return path


def _names_folder(target: str) -> bool:
    return target.endswith(("/", os.sep))
