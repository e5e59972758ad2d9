"""Small rules for the text and links that exports show."""

import re

_WEB_ADDRESS = re.compile(r"https?://[^\s\x00-\x1f\x7f\ufffe\uffff]+")
_NOT_XML = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f\ufffe\uffff]")


def is_web_address(text: str) -> bool:
    return _WEB_ADDRESS.fullmatch(text) is not None


def without_controls(text: str) -> str:
    return _NOT_XML.sub("", text)


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"
