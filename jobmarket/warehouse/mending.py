"""Making a broken or huge record into one that DuckDB takes. The archive keeps the original."""

import json
import re

import ftfy

# Four times the largest real record seen.
LARGEST_RECORD_BYTES = 256_000
LONGEST_TEXT = 100_000
INLINE_FILE = re.compile(r"data:[\w/+.-]+;base64,[\w+/=\s]+")
STRAY_BYTES = re.compile("[\udc80-\udcff]+")


def mend_record(body: bytes) -> str | None:
    """None if it is not JSON by any reading."""
    text = STRAY_BYTES.sub(_as_windows_text, body.decode(errors="surrogateescape"))
    try:
        record = json.loads(text, strict=False, parse_constant=lambda _: None)
        longest = LONGEST_TEXT
        # Halving ends, since a record can also be large by its many small parts.
        while len(mended := json.dumps(_cut(record, longest), ensure_ascii=False)) > LARGEST_RECORD_BYTES:
            longest //= 2
    except (ValueError, RecursionError):
        return None
    return ftfy.fixes.fix_surrogates(mended)


def _as_windows_text(stray: re.Match[str]) -> str:
    return stray[0].encode(errors="surrogateescape").decode("cp1252", "replace")


def _cut(value: object, longest: int) -> object:
    if isinstance(value, str):
        return INLINE_FILE.sub("", value)[:longest]
    if isinstance(value, list):
        return [_cut(each, longest) for each in value[:longest]]
    if isinstance(value, dict):
        return {key: _cut(each, longest) for key, each in list(value.items())[:longest]}
    return value
