"""Text that a feed or a workbook, both XML, can hold."""

from jobmarket.outputs.words import printable


def xml_text(text: str) -> str:
    return printable(text).replace("\ufffe", "").replace("\uffff", "")
