"""From the markup and mojibake that sources send to the text that a reader sees."""

import html
import re

import ftfy
from selectolax.lexbor import LexborHTMLParser

LONGEST_MARKUP = 1_000_000
LONGEST_LINE = 2_000

# Tags become <img>, which holds nothing: deep nesting would take the parser quadratic time.
_BLOCK_TAG = re.compile(r"</?(?:p|div|br|li|ul|ol|h[1-6]|tr|pre|blockquote|section|hr)(?=[\s/>])", re.I)
_CELL_TAG = re.compile(r"<t[dh](?=[\s/>])", re.I)
_OTHER_TAG = re.compile(r"</?(?!img\b|script\b|style\b)[a-z][\w:-]*", re.I)
# Escape codes and direction overrides would act on a terminal instead of showing in it.
_CONTROLS = re.compile("[\x00-\x08\x0e-\x1f\x7f-\x9f\u200b\u202a-\u202e\u2066-\u2069\ufeff]")


def plain_text(markup: str) -> str:
    """One line for each paragraph or list item."""
    lined = _CELL_TAG.sub(" <img", _BLOCK_TAG.sub("\n<img", markup[:LONGEST_MARKUP]))
    tree = LexborHTMLParser(_OTHER_TAG.sub("<img", lined))
    tree.strip_tags(["script", "style"])
    text = _CONTROLS.sub("", tree.body.text() if tree.body else "")
    return "\n".join(filter(None, (" ".join(line.split()) for line in text.split("\n"))))


def mend_encoding(text: str) -> str:
    """Undo UTF-8 that was read as Latin-1."""
    return ftfy.fix_encoding(text)


def clean_line(text: str) -> str:
    """A title, name or place, on one line."""
    # Only entities with their semicolon: "R&D&copy" is text.
    mended = mend_encoding(text[:LONGEST_LINE])
    unescaped = re.sub(r"&#?\w{1,10};", lambda entity: html.unescape(entity[0]), mended)
    return " ".join(_CONTROLS.sub("", unescaped).split())
