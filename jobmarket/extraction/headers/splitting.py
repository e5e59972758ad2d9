"""Cutting a line into segments, without cutting inside brackets."""

import re

LINK = re.compile(r"(?:https?://|\bwww\.)[^\s|)\]]+", re.IGNORECASE)
DOMAIN = re.compile(r"[\w-]{1,63}(?:\.[\w-]{1,63}){0,3}\.[a-z]{2,12}(?:/\S*)?")
BRACKETED = re.compile(r"[(\[][^()\[\]]*(?:[)\]]|$)")
DASH = re.compile(r" ?(?:\u2014|--+) ?| [-\u2013] ?|[-\u2013] ")
SENTENCE_END = re.compile(r"(?<!\b[SsJj]r)(?<!\bInc)(?<!\bSt)(?<!\b[A-Za-z])[.!?](?: |$)")
_OTHER_SEPARATOR = re.compile(rf"{DASH.pattern}| ?[;•·] ?|/+ ")
_COMMA = re.compile(", ")
_EDGES = " ,;:*_#=>/|-\u2013\u2014•·"


def trim(text: str) -> str:
    return " ".join(text.split()).strip(_EDGES)


def without_links(text: str) -> str:
    return re.sub(r"[(\[][ ,;]*[)\]]|[(\[] *$", "", LINK.sub("", text))


def mask_brackets(text: str) -> str:
    """The same length, so that a match in the mask is a position in the text."""
    return BRACKETED.sub(lambda group: "\0" * len(group[0]), text)


def spans_between(separator: re.Pattern[str], text: str) -> list[tuple[int, int]]:
    spans, start = [], 0
    for match in separator.finditer(mask_brackets(text)):
        spans.append((start, match.start()))
        start = match.end()
    return [(begin, end) for begin, end in [*spans, (start, len(text))] if text[begin:end].strip()]


def split_on(separator: re.Pattern[str], text: str) -> list[str]:
    return [text[start:end].strip() for start, end in spans_between(separator, text)]


def split_header(line: str) -> list[str]:
    if "|" in line:
        # Brackets are not honoured here: a link often swallows the closing one.
        first, *others = line.strip("| ").split("|")
        return [first.strip(), *filter(None, map(str.strip, others))]
    segments = split_on(_OTHER_SEPARATOR, line)
    return segments if len(segments) > 1 else split_on(_COMMA, line)
