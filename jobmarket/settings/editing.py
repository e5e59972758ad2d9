"""Changing the settings file, with the user's comments and layout kept."""

import codecs
import re
import shutil
import tomllib
from collections.abc import Mapping, Sequence
from typing import Any

import tomlkit
from tomlkit.items import InlineTable

from jobmarket.errors import UsageError
from jobmarket.files import replacing
from jobmarket.home import Home
from jobmarket.settings.file import starter_text

LONGEST_ONE_LINE_LIST = 3


def add_entry(
    home: Home, source: str, setting: str, entry: str, implied: Mapping[str, Sequence[str]]
) -> None:
    """Append to a list of `[sources.<source>]`. Any `implied` list that the file lacks is written out."""
    # The file may be a link into the user's dotfiles.
    path = home.settings_file.resolve()
    before = path.read_bytes() if path.exists() else starter_text().encode()
    text = _with_entry(before.decode("utf-8-sig").replace("\r\n", "\n"), source, setting, entry, implied)
    if b"\r\n" in before:
        text = text.replace("\n", "\r\n")
    with replacing(path) as draft:
        draft.touch()
        if path.exists():
            # Before the text goes in, since it may hold secrets.
            shutil.copymode(path, draft)
        draft.write_bytes(codecs.BOM_UTF8 * before.startswith(codecs.BOM_UTF8) + text.encode())


def _with_entry(
    text: str, source: str, setting: str, entry: str, implied: Mapping[str, Sequence[str]]
) -> str:
    wanted = tomllib.loads(text)
    is_new = source not in wanted.setdefault("sources", {})
    values = wanted["sources"].setdefault(source, {})
    missing = {name: list(entries) for name, entries in implied.items() if name not in values}
    values |= missing
    values[setting] = [*values[setting], entry]

    if is_new and not isinstance(tomlkit.parse(text).get("sources"), InlineTable):
        edited = f"{text.rstrip()}\n\n".lstrip() + tomlkit.dumps({"sources": {source: values}})
    else:
        document: Any = _with_lists(text, source, missing)
        document["sources"][source][setting].append(entry)
        edited = tomlkit.dumps(document)
    if not _means(edited, wanted):
        raise UsageError(
            f"The settings are laid out in a way that cannot be edited safely. Add it to {setting} "
            f"under [sources.{source}] yourself."
        )
    return edited


def _with_lists(text: str, source: str, lists: Mapping[str, list[str]]) -> tomlkit.TOMLDocument:
    arrays = {
        name: tomlkit.item(each).multiline(len(each) > LONGEST_ONE_LINE_LIST) for name, each in lists.items()
    }
    # Right under the header: tomlkit would put them last, below a comment that belongs to the next table.
    if header := re.search(rf"(?m)^[ \t]*\[sources\.{source}\].*", text):
        lines = "".join(f"\n{name} = {array.as_string()}" for name, array in arrays.items())
        return tomlkit.parse(text[: header.end()] + lines + text[header.end() :])
    document = tomlkit.parse(text)
    sources: Any = document["sources"]
    if source not in sources:
        sources[source] = tomlkit.inline_table()
    for name, array in arrays.items():
        sources[source][name] = array
    return document


def _means(text: str, wanted: Mapping[str, Any]) -> bool:
    try:
        return tomllib.loads(text) == wanted
    except tomllib.TOMLDecodeError:
        return False
