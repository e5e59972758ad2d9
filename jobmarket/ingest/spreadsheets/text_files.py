"""The rows of a CSV or TSV file."""

import codecs
import csv
import io
import re
from collections.abc import Iterator

import chardet
import clevercsv

from jobmarket.errors import UsageError
from jobmarket.ingest.spreadsheets.cells import Cell, Row

# Few, since a sheet's handful of accents is little to go on: among all, "Straße" passes for Turkish.
ENCODINGS = [
    *("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"),
    *("cp1252", "cp1250", "cp1251", "cp932", "cp949", "gb18030"),
]
SEPARATORS = [",", ";", "\t", "|"]
SAMPLE_CHARACTERS = 20_000
EXCEL_HINT = re.compile(r'"?sep=(.)"?[,;\t]*\n', re.IGNORECASE)


def decode(content: bytes, encoding: str | None) -> tuple[str, str]:
    """The text, and the name of the encoding that it was read in."""
    name = (
        encoding
        or chardet.detect(content, max_bytes=len(content) + 1, include_encodings=ENCODINGS)["encoding"]
    )
    if not name:
        raise UsageError("it is neither text nor an .xlsx workbook. Save it as CSV UTF-8, or give --encoding")
    try:
        return io.TextIOWrapper(io.BytesIO(content), name).read(), codecs.lookup(name).name
    except LookupError:
        raise UsageError(f"--encoding: {name!r} is not known. Use a name such as utf-8 or cp1252") from None
    except UnicodeError:
        raise UsageError(f"it is not {name} text. Name its encoding with --encoding") from None


def text_rows(text: str) -> Iterator[Row]:
    text = text.removeprefix("\ufeff").replace("\0", "")
    if hint := EXCEL_HINT.match(text):
        return _split(text[hint.end() :], hint[1])
    dialect = clevercsv.Sniffer().sniff(text[:SAMPLE_CHARACTERS], delimiters=SEPARATORS)
    return _split(text, (dialect and dialect.delimiter) or ",")


def _split(text: str, separator: str) -> Iterator[Row]:
    csv.field_size_limit(max(len(text), csv.field_size_limit()))
    reader = csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True, strict=True)
    number = 0
    while True:
        number, first_line = number + 1, reader.line_num + 1
        try:
            fields = next(reader)
        except StopIteration:
            return
        except csv.Error:
            if reader.line_num > first_line:
                # Where the next row starts is unknown, and a guess could store prose as postings.
                raise UsageError(f'row {number} opens a quote (") and does not close it') from None
            yield Row(number, {}, fault='a quote (") is out of place')
            continue
        cells = {column: cell for column, field in enumerate(fields) if (cell := Cell(field.strip()))}
        if cells:
            yield Row(number, cells, len(fields))
