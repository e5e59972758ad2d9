"""The words around a figure, cut short so that reading them costs little."""

import re
from typing import NamedTuple

from jobmarket.extraction.pay.currencies import USUAL_WAGE
from jobmarket.extraction.pay.figures import Figure

_BEFORE, _AFTER, _ABOVE = 240, 80, 400
# A line of a table or list, as against a sentence.
SHORT = 70
_SENTENCE_END = re.compile(r"(?<![A-Z]\.[A-Z])(?<!\b[a-z]\.[a-z])(?<!approx)[.!?] (?=[A-Z])| [|•] ")
_CODE = re.compile(r"\b[A-Z]{3}\b")
_NAMED_DOLLARS = {
    "canadian dollar": "CAD",
    "us dollar": "USD",
    "u.s. dollar": "USD",
    "australian dollar": "AUD",
}


class Context(NamedTuple):
    # The rest of the figure's sentence, and the lines above it, nearest first, in lower case.
    before: str
    after: str
    above: list[str]
    is_header: bool
    codes: list[str]


def context_of(text: str, figure: Figure, previous_end: int) -> Context:
    line_before = text[max(0, figure.start - _BEFORE) : figure.start].rpartition("\n")[2]
    line_after = text[figure.end : figure.end + _AFTER].partition("\n")[0]
    before = _SENTENCE_END.split(line_before)[-1]
    after = _SENTENCE_END.split(line_after)[0]
    sentence_start = figure.start - len(before)
    above = text[max(0, sentence_start - _ABOVE) : sentence_start].split("\n")
    above = [line for line in reversed(above) if line.strip()][:3]
    own_words = text[max(sentence_start, previous_end) : figure.start] + " " + re.split(r"\d", after)[0][:30]
    if above and len(before) < SHORT and len(above[0]) < SHORT and not re.search(r"\d{3}", above[0]):
        own_words += " " + above[0]
    codes = [code for code in _CODE.findall(own_words) if code in USUAL_WAGE and code != "PHP"]
    codes += [code for name, code in _NAMED_DOLLARS.items() if name in own_words.lower()]
    is_header = "|" in line_before or "|" in line_after
    return Context(before.lower(), after.lower(), [line.lower() for line in above], is_header, codes)
