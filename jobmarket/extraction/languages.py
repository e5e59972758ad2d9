"""The languages that a posting requires."""

import re

from jobmarket.extraction.parts import Description

_CODES = {"english": "en", "german": "de", "french": "fr", "spanish": "es", "deutsch": "de", "dutch": "nl"}
_FLUENT = re.compile(rf"fluen(?:t|cy) (?:in )?({'|'.join(_CODES)})\b")


def required_languages(description: Description) -> list[str]:
    found = _FLUENT.finditer(description.lowered)
    return sorted({_CODES[each[1]] for each in found if description.part_at(each.start()) != "welcome"})
