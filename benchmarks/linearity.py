"""python -m benchmarks.linearity: no repeated piece of text may make a reader's time grow faster than it."""

import random
import time
from collections.abc import Callable

from jobmarket.extraction.facts import LONGEST_TEXT, Content, PostingReader
from jobmarket.extraction.identity import company_key
from jobmarket.extraction.text import clean_line, plain_text

PIECES = [
    *["<div>", "<b>", "<li>", "<table>", "<a href=", "<", "</p>", "&amp;", "&#", "Ã©", "â€", "\x1b", "İ"],
    *["$", "1", "1,000", " - ", "k", "USD ", "salary ", "bonus ", "triệu ", "/hr", " per year"],
    *["remote ", "not ", "US", "San Jose, ", "visa ", "5+ years ", "must live in ", "office "],
    *["Go, ", "R/", "sql.", "Spark ", "a@", "http://", "Data Engineer", "hiring ", "Senior ", "Inc "],
    *["a", "A ", " ", "\n", "(", ")", " | ", ", ", ".", ":", "-"],
]
GROWTH = 8
# Linear would be 8, and quadratic 64.
WORST_ALLOWED = 20
NOISE_SECONDS = 0.003


def readers() -> dict[str, Callable[[str], object]]:
    reader = PostingReader({}, {})
    return {
        "markup": plain_text,
        "line": clean_line,
        "company": company_key,
        "description": lambda text: reader.read(Content("lever", "Data Engineer", description=text)),
        "fields": lambda text: reader.read(Content._make(["lever", *[text] * 8, None, False])),
        "post": lambda text: reader.read(Content("hackernews", text, description=text, is_comment=True)),
    }


def _seconds(read: Callable[[str], object], piece: str, size: int) -> float:
    text = piece * (size // len(piece))
    began = time.process_time()
    read(text)
    return time.process_time() - began


def main() -> None:
    dice = random.Random(1)
    pieces = PIECES + ["".join(dice.sample(PIECES, 3)) for _ in range(100)]
    is_linear = True
    for name, read in readers().items():
        read("Data Engineer | Lisbon | $90k | SQL")
        times = {p: [_seconds(read, p, LONGEST_TEXT // part) for part in (GROWTH, 1)] for p in pieces}
        growth, piece = max((long / max(short, NOISE_SECONDS), p) for p, (short, long) in times.items())
        slowest = max(long for _, long in times.values())
        print(
            f"{name}: at worst {growth:.0f} times as long for 8 times the text ({piece!r}); {slowest:.2f} s"
        )
        is_linear &= growth <= WORST_ALLOWED
    raise SystemExit(0 if is_linear else 1)


if __name__ == "__main__":
    main()
