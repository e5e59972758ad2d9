"""Keeping a stranger's text from becoming a formula when a spreadsheet opens a CSV file."""

import re

# Some programs trim white space first, and some read the full-width signs too.
_FORMULA_START = re.compile(r"[\t\r\n]|[\s\x00-\x1f\u200b\ufeff]*[=+\-@＝＋－＠]")


def as_text_cell(value: str) -> str:
    """Put an apostrophe before text that could start a formula. Not for numbers, which may start with -."""
    return f"'{value}" if _FORMULA_START.match(value) else value
